/* Streams. */
#ifndef GANGWAY_STREAM_H
#define GANGWAY_STREAM_H

#include <gangway/base.h>

GW_BEGIN_DECLS

typedef struct gw_stream_desc {
  uint64_t struct_size;
  gw_device device;
  uint32_t flags;   /**< gw_stream_flags. */
  int32_t priority; /**< Lower runs first; clamped to the device's range. */
} gw_stream_desc;

/** Makes a stream. */
GW_API gw_status gw_stream_create(const gw_stream_desc* desc, gw_stream* stream);

/**
 * Makes a stream of a CUstream; 0 and 1 are the device's default stream, and 2 is each calling thread's
 * own, with all work through this handle kept in order. It is cheap enough to do around each call.
 */
GW_API gw_status gw_stream_wrap(gw_device device, uint64_t raw, gw_ownership ownership, gw_stream* stream);

/** The stream's device, flags and priority. */
GW_API gw_status gw_stream_get_desc(gw_stream stream, gw_stream_desc* desc);

/** The CUstream. */
GW_API gw_status gw_stream_get_raw(gw_stream stream, uint64_t* raw);

/** A number that no other stream of the device has had. The default stream's is zero. */
GW_API gw_status gw_stream_get_id(gw_stream stream, uint64_t* id);

/** Waits for the work queued so far. */
GW_API gw_status gw_stream_wait(gw_stream stream);

/** 1 if the work queued so far is done, else 0. */
GW_API gw_status gw_stream_query(gw_stream stream, int32_t* done);

/** Receives GW_OK, or the failure of which gw_error_get_message then tells on the calling thread. */
typedef void (*gw_done_callback)(gw_status status, void* context);

/**
 * Calls `callback` once, when the work queued so far is done or the device is lost, even if the stream
 * is disposed first. One thread of Gangway's makes all such calls, so they must return quickly. None is
 * made once the process is exiting, or if this call fails.
 */
GW_API gw_status gw_stream_when_done(gw_stream stream, gw_done_callback callback, void* context);

/**
 * Calls `callback` once, in the stream's turn or when the device is lost. Later work on the stream waits
 * for it to return. It may touch pinned buffers, with no wait, and dispose of objects. A call that needs a
 * device is refused there, as the driver refuses it.
 */
GW_API gw_status gw_stream_add_callback(gw_stream stream, gw_done_callback callback, void* context);

/** Holds the stream until the word of `size` bytes, 4 or 8, at a CUdeviceptr compares so with `value`. */
GW_API gw_status gw_stream_wait_value(gw_stream stream, uint64_t pointer, uint64_t value, uint32_t size,
                                      gw_comparison comparison);

/** Makes later work on the stream follow the event's latest record. */
GW_API gw_status gw_stream_follow(gw_stream stream, gw_event event);

/** Gives up the handle. Queued work still runs. */
GW_API gw_status gw_stream_dispose(gw_stream stream);

GW_END_DECLS

#endif
