package dev.gangway;

import java.util.concurrent.atomic.AtomicBoolean;

/**
 * A device. No other class needs one: each thread has a current device, which starts as the one
 * that GANGWAY_DEVICE names, and new objects are made there.
 */
public class CudaContext extends DeviceHandle implements AutoCloseable {
  private final AtomicBoolean closed = new AtomicBoolean();

  /** Opens this thread's current device. */
  public CudaContext() {
    this(getCurrentDeviceId());
  }

  /** Opens a device, and makes it current on this thread. */
  public CudaContext(int deviceId) {
    super(Api.gw_device_get(deviceId));
    // A subclass may override setCurrent, and is not constructed yet.
    var device = new DeviceHandle(swigCPtr);
    device.setCurrent();
    device.retain();
  }

  /** Opens the device of a gw_device, and makes it current on this thread. */
  public static CudaContext fromHandle(long handle) {
    return new CudaContext(infoOf(handle).ordinal());
  }

  /** How many devices there are. */
  public static int getDeviceCount() {
    return Api.gw_device_get_count();
  }

  /** The number of this thread's current device. */
  public static int getCurrentDeviceId() {
    return infoOf(Api.gw_device_get_current()).ordinal();
  }

  static GwDeviceInfo infoOf(long device) {
    return new DeviceHandle(
            device == GangwayObject.CURRENT_DEVICE ? Api.gw_device_get_current() : device)
        .getInfo();
  }

  /** The gw_device, for C code. It lasts as long as the process. */
  public long getHandle() {
    return Api.gw_device_get(getInfo().ordinal());
  }

  /** The device's number. */
  public int getDeviceId() {
    return getInfo().ordinal();
  }

  /** Whether this is a GPU or the host device. */
  public DeviceType getDeviceType() {
    return getInfo().type();
  }

  /** The driver's version, as 1000 * major + 10 * minor. */
  public int getDriverVersion() {
    return getInfo().driver_version();
  }

  /** The device's memory, in bytes. */
  public long getTotalDeviceMemorySize() {
    return getInfo().total_memory();
  }

  /** Undoes this thread's last {@code pushContext} or {@code setCurrent}. */
  public void popContext() {
    Api.gw_device_pop_current();
  }

  /** Reads the counters of one kind of memory. */
  public MemoryStats getMemoryStats(MemoryKind kind) {
    GwMemoryStats stats = readMemoryStats(kind);
    return new MemoryStats(
        stats.live_count(),
        stats.live_bytes(),
        stats.peak_bytes(),
        stats.spared_bytes(),
        stats.pending_bytes(),
        stats.pooled_bytes(),
        stats.reserved_bytes(),
        stats.driver_allocations(),
        stats.driver_frees(),
        stats.limit(),
        stats.pool_cap());
  }

  /**
   * Frees no live object, and leaves the current device as it is. Closing a device's last context
   * frees the forgotten objects that were spared because their raw value had been read.
   */
  @Override
  public void close() {
    if (!closed.getAndSet(true)) {
      try {
        release();
      } finally {
        swigCPtr = 0;
      }
    }
  }
}
