package dev.gangway;

import java.lang.ref.Reference;

/**
 * What every object with a handle shares. Close it when done; if it is forgotten instead, the
 * collector frees it in time.
 */
public abstract class GangwayObject implements AutoCloseable {
  /** Where a call takes a device, this stands for the thread's current one. */
  static final long CURRENT_DEVICE = 0;

  // Never cleared: core refuses a stale handle, which is what makes a race with close() safe.
  final long value;
  final Lease lease;

  GangwayObject(long handle) {
    value = handle;
    lease = new Lease(this, handle, ifForgotten());
  }

  /**
   * A new handle for a class with elements of {@code type}, if core finds that it can play the
   * role.
   */
  static long share(long handle, GwRole role, ElementType<?> type) {
    return Api.gw_handle_share(handle, role, type.getSize());
  }

  abstract void dispose();

  /** What becomes of the object if it is collected unclosed. By default, core decides. */
  GwAbandonMode ifForgotten() {
    return GwAbandonMode.FORGOTTEN;
  }

  /** A second handle to this object, for the caller to give up. */
  final long duplicate() {
    long shared = Api.gw_handle_duplicate(value);
    Reference.reachabilityFence(this);
    return shared;
  }

  /**
   * The gw_handle, for C code. It stays this object's and lasts while this is open and reachable; C
   * code that needs it longer calls gw_handle_duplicate.
   */
  public final long getHandle() {
    return value;
  }

  /** Names the object in messages, in the leak report and in profilers. */
  public final void setLabel(String label) {
    Api.gw_handle_set_label(value, label);
    Reference.reachabilityFence(this);
  }

  /** Whether {@link #close} has been called. */
  public final boolean isClosed() {
    return lease.isEnded();
  }

  /** Gives the object up. Whatever still uses it keeps it alive, and closing again does nothing. */
  @Override
  public void close() {
    lease.close(this);
  }

  /** The class and the shape, such as {@code CudaArray3D[5 x 3 x 2 of 1 x FLOAT]}. */
  @Override
  public String toString() {
    String shape = shape();
    return getClass().getSimpleName()
        + (shape == null ? "" : "[" + shape + "]")
        + (isClosed() ? " (closed)" : "");
  }

  /** What {@link #toString} shows in brackets, or null. It must work after close too. */
  String shape() {
    return null;
  }
}
