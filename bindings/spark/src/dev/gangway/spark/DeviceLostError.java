package dev.gangway.spark;

import dev.gangway.CudaException;

/**
 * A kernel has faulted, and the process can never use its device again. Spark takes an error of
 * this kind as fatal: it reports the task's failure, ends the executor and starts another.
 */
public final class DeviceLostError extends VirtualMachineError {
  private static final long serialVersionUID = 1;

  DeviceLostError(CudaException cause) {
    super("This executor ends, since " + cause.getMessage(), cause);
  }
}
