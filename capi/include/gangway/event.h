/* Events. */
#ifndef GANGWAY_EVENT_H
#define GANGWAY_EVENT_H

#include <gangway/base.h>

GW_BEGIN_DECLS

/** Makes an event. `flags` holds gw_event_flags. */
GW_API gw_status gw_event_create(gw_device device, uint32_t flags, gw_event* event);

/** Makes an event of a CUevent. One of Gangway's own is shared. */
GW_API gw_status gw_event_wrap(gw_device device, uint64_t raw, gw_ownership ownership, gw_event* event);

/** The CUevent. */
GW_API gw_status gw_event_get_raw(gw_event event, uint64_t* raw);

/** Marks the work queued so far on `stream`, or with no stream on the default one. */
GW_API gw_status gw_event_record(gw_event event, gw_stream stream);

/** Waits for the recorded work. It fails, and does not hang, on a lost device. */
GW_API gw_status gw_event_wait(gw_event event);

/** 1 if the recorded work is done or the event was never recorded, else 0. */
GW_API gw_status gw_event_query(gw_event event, int32_t* done);

/** The milliseconds from this event to `end`. Both must have completed. */
GW_API gw_status gw_event_get_elapsed(gw_event start, gw_event end, float* milliseconds);

/** Gives up the handle. */
GW_API gw_status gw_event_dispose(gw_event event);

GW_END_DECLS

#endif
