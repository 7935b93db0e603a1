package dev.gangway;

/** A call that the CUDA driver refuses, or on the host device would refuse. */
public class CudaException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Gangway's status. */
  private final Status status;

  /** The CUresult. */
  private final int cudaError;

  CudaException(Status status, int cudaError, String message) {
    super(message);
    this.status = status;
    this.cudaError = cudaError;
  }

  /** The kind of failure. After {@link Status#DEVICE_LOST}, only close works on that device. */
  public Status getStatus() {
    return status;
  }

  /** The driver's CUresult, or 0 if there is none. */
  public int getCudaError() {
    return cudaError;
  }
}
