package dev.gangway;

import java.util.concurrent.atomic.AtomicBoolean;

/**
 * A device. No other class needs one: each thread has a current device, which starts as the one
 * that GANGWAY_DEVICE names, and new objects are made there.
 */
public class CudaContext implements AutoCloseable {
  private final long device;
  private final AtomicBoolean closed = new AtomicBoolean();

  /** Opens this thread's current device. */
  public CudaContext() {
    this(ordinalOf(Api.gw_device_get_current()));
  }

  /** Opens a device, and makes it current on this thread. */
  public CudaContext(int deviceId) {
    device = Api.gw_device_get(deviceId);
    Api.gw_device_set_current(device);
    Api.gw_device_retain(device);
  }

  /** Opens the device of a gw_device, and makes it current on this thread. */
  public static CudaContext fromHandle(long handle) {
    return new CudaContext(ordinalOf(handle));
  }

  /** How many devices there are. */
  public static int getDeviceCount() {
    return (int) Api.gw_device_get_count();
  }

  /** The number of this thread's current device. */
  public static int getCurrentDeviceId() {
    return ordinalOf(Api.gw_device_get_current());
  }

  static int ordinalOf(long device) {
    return infoOf(device).ordinal();
  }

  static GwDeviceInfo infoOf(long device) {
    var info = new GwDeviceInfo();
    Api.gw_device_get_info(device, info);
    return info;
  }

  /** The gw_device, for C code. It lasts as long as the process. */
  public long getHandle() {
    return device();
  }

  /** The primary CUcontext. */
  public long getContext() {
    return Api.gw_device_get_raw(device());
  }

  /** The device's number. */
  public int getDeviceId() {
    return ordinalOf(device());
  }

  /** The device's name. */
  public String getDeviceName() {
    return Api.gw_device_get_name(device());
  }

  /** Whether this is a GPU or the host device. */
  public DeviceType getDeviceType() {
    return infoOf(device()).type();
  }

  /** One limit or property, such as the compute capability. */
  public int getAttribute(DeviceAttribute attribute) {
    return (int) Api.gw_device_get_attribute(device(), attribute);
  }

  /** The driver's version, as 1000 * major + 10 * minor. */
  public int getDriverVersion() {
    return infoOf(device()).driver_version();
  }

  /** The compiler's version, as 1000 * major + 10 * minor. */
  public int getCompilerVersion() {
    return (int) Api.gw_device_get_compiler_version(device());
  }

  /** The device's memory, in bytes. */
  public long getTotalDeviceMemorySize() {
    return infoOf(device()).total_memory();
  }

  /** The bytes that could still be allocated, pooled ones included. */
  public long getFreeDeviceMemorySize() {
    return Api.gw_device_get_free_memory(device());
  }

  /** Makes the device current on this thread, for Gangway and for the driver. */
  public void setCurrent() {
    Api.gw_device_set_current(device());
  }

  /** The same, remembering the one before. */
  public void pushContext() {
    Api.gw_device_push_current(device());
  }

  /** Undoes this thread's last {@link #pushContext} or {@link #setCurrent}. */
  public void popContext() {
    Api.gw_device_pop_current();
  }

  /** Waits for all work on all of the device's streams. */
  public void synchronize() {
    Api.gw_device_wait(device());
  }

  /** Reads the counters of one kind of memory. */
  public MemoryStats getMemoryStats(MemoryKind kind) {
    var stats = new GwMemoryStats();
    Api.gw_memory_get_stats(device(), kind, stats);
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
   * Refuses allocations that take one kind of memory past {@code bytes}. Long.MAX_VALUE is no
   * limit.
   */
  public void setMemoryLimit(MemoryKind kind, long bytes) {
    Api.gw_memory_set_limit(device(), kind, bytes);
  }

  /** Keeps at most {@code bytes} of one kind of memory idle for reuse. */
  public void setPoolCap(MemoryKind kind, long bytes) {
    Api.gw_memory_set_pool_cap(device(), kind, bytes);
  }

  /** Waits for the work on closed objects, and gives all idle memory back to the driver. */
  public void trim() {
    Api.gw_memory_trim(device());
  }

  /**
   * Frees no live object, and leaves the current device as it is. Closing a device's last context
   * frees the forgotten objects that were spared because their raw value had been read.
   */
  @Override
  public void close() {
    if (!closed.getAndSet(true)) {
      Api.gw_device_release(device);
    }
  }

  private long device() {
    if (closed.get()) {
      throw new IllegalStateException("The CudaContext is closed");
    }
    return device;
  }
}
