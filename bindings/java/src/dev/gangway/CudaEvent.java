package dev.gangway;

/** A point in a stream. */
public class CudaEvent extends EventHandle {
  /** Makes an event. */
  public CudaEvent(EventFlag... flags) {
    this(Api.gw_event_create(CURRENT_DEVICE, EventFlag.bits(flags)));
  }

  private CudaEvent(long handle) {
    super(handle, GwAbandonMode.SPARE_IF_EXPOSED);
  }

  /** Makes an event of a CUevent. */
  public static CudaEvent wrap(long cuEvent, Ownership ownership) {
    return new CudaEvent(Api.gw_event_wrap(CURRENT_DEVICE, cuEvent, ownership));
  }

  /** Shares the event of a gw_event, which stays the caller's. */
  public static CudaEvent fromHandle(long handle) {
    return new CudaEvent(duplicate(handle));
  }

  /** The milliseconds between two completed events. */
  public static float elapsedTime(CudaEvent start, CudaEvent end) {
    return Float.intBitsToFloat((int) Api.gw_event_get_elapsed(start, end));
  }

  /** The CUevent. */
  public long getEvent() {
    return Api.gw_event_get_raw(this);
  }

  /** Marks the work queued so far on the default stream. */
  public void record() {
    record(null);
  }

  /** Marks the work queued so far on a stream. */
  public void record(CudaStream stream) {
    Api.gw_event_record(this, stream);
  }

  /** Waits for the marked work. */
  public void synchronize() {
    Api.gw_event_wait(this);
  }

  /** Whether the marked work is done. */
  public boolean query() {
    return Api.gw_event_query(this) != 0;
  }
}
