package dev.gangway;

/** A point in a stream. */
public class CudaEvent extends EventHandle {
  /** Makes an event. */
  public CudaEvent(EventFlag... flags) {
    this(Api.gw_event_create(CURRENT_DEVICE, EventFlag.bits(flags)));
  }

  CudaEvent(long handle) {
    super(handle);
  }

  /** Makes an event of a CUevent. */
  public static CudaEvent wrap(long cuEvent, Ownership ownership) {
    return new CudaEvent(Api.gw_event_wrap(CURRENT_DEVICE, cuEvent, ownership));
  }

  /** Shares the event of a gw_event, which stays the caller's. */
  public static CudaEvent fromHandle(long handle) {
    return new CudaEvent(share(handle));
  }

  /** The milliseconds between two completed events. */
  public static float elapsedTime(CudaEvent start, CudaEvent end) {
    return start.getElapsed(end);
  }
}
