// Streams and events.
#include "capi/support/handles.hpp"
#include "memory/awaited.hpp"
#include "runtime/event.hpp"
#include "runtime/watcher.hpp"

using namespace gw;
using namespace gw::capi;

namespace {

DoneCallback with_status(gw_done_callback callback, void* context) {
  not_null(callback, "callback");
  return [callback, context](const std::exception_ptr& failure) {
    const gw_status status = guard([&] {
      if (failure) std::rethrow_exception(failure);
    });
    callback(status, context);
  };
}

}  // namespace

gw_status gw_stream_create(const gw_stream_desc* desc, gw_stream* stream) {
  return give_handle(stream, "stream", GW_OWN, [&] {
    const auto& wanted = sized(desc, "desc");
    const StreamTraits traits{only_bits(wanted.flags, GW_STREAM_NON_BLOCKING, "flags"), wanted.priority};
    return make_resource<Stream>(placing_context(wanted.device), traits);
  });
}

gw_status gw_stream_wrap(gw_device device, uint64_t raw, gw_ownership ownership, gw_stream* stream) {
  return give_handle(stream, "stream", ownership,
                     [&] { return Stream::wrap(placing_context(device), raw, checked(ownership)); });
}

gw_status gw_stream_get_desc(gw_stream stream, gw_stream_desc* desc) {
  return describe(desc, "desc", [&] {
    const auto found = find<Stream>(stream);
    const StreamTraits traits = found->traits();
    return gw_stream_desc{
        .device = handle_of(found->context), .flags = traits.flags, .priority = traits.priority};
  });
}

gw_status gw_stream_get_raw(gw_stream stream, uint64_t* raw) {
  return give(raw, "raw", [&] { return find<Stream>(stream)->exposed_raw(); });
}

gw_status gw_stream_get_id(gw_stream stream, uint64_t* id) {
  return give(id, "id", [&] { return find<Stream>(stream)->traits().id; });
}

gw_status gw_stream_wait(gw_stream stream) {
  return guard([&] {
    const auto found = find<Stream>(stream);
    found->wait();
    found->context.collect();
  });
}

gw_status gw_stream_query(gw_stream stream, int32_t* done) {
  return give(done, "done", [&] { return find<Stream>(stream)->query() ? 1 : 0; });
}

gw_status gw_stream_when_done(gw_stream stream, gw_done_callback callback, void* context) {
  return guard([&] { when_done(*find<Stream>(stream), with_status(callback, context)); });
}

gw_status gw_stream_add_callback(gw_stream stream, gw_done_callback callback, void* context) {
  return guard([&] { add_callback(*find<Stream>(stream), with_status(callback, context)); });
}

gw_status gw_stream_wait_value(gw_stream stream, uint64_t pointer, uint64_t value, uint32_t size,
                               gw_comparison comparison) {
  return guard([&] {
    wait_value(*find<Stream>(stream),
               {pointer, value, size, one_of(comparison, GW_WAIT_AT_LEAST, GW_WAIT_NOR, "comparison")});
  });
}

gw_status gw_stream_follow(gw_stream stream, gw_event event) {
  return guard([&] {
    const auto found = find<Stream>(stream);
    find<Event>(event)->precede(*found);
  });
}

gw_status gw_stream_dispose(gw_stream stream) { return dispose(stream, GW_KIND_STREAM); }

gw_status gw_event_create(gw_device device, uint32_t flags, gw_event* event) {
  return give_handle(event, "event", GW_OWN, [&] {
    return make_resource<Event>(placing_context(device),
                                only_bits(flags, GW_EVENT_BLOCKING | GW_EVENT_NO_TIMING, "flags"));
  });
}

gw_status gw_event_wrap(gw_device device, uint64_t raw, gw_ownership ownership, gw_event* event) {
  return give_handle(event, "event", ownership,
                     [&] { return wrap_raw<Event>(placing_context(device), raw, checked(ownership)); });
}

gw_status gw_event_get_raw(gw_event event, uint64_t* raw) {
  return give(raw, "raw", [&] { return find<Event>(event)->exposed_raw(); });
}

gw_status gw_event_record(gw_event event, gw_stream stream) {
  return guard([&] {
    const auto found = find<Event>(event);
    found->record(*(stream == 0 ? found->context.default_stream() : find<Stream>(stream)));
  });
}

gw_status gw_event_wait(gw_event event) {
  return guard([&] { find<Event>(event)->wait(); });
}

gw_status gw_event_query(gw_event event, int32_t* done) {
  return give(done, "done", [&] { return find<Event>(event)->query() ? 1 : 0; });
}

gw_status gw_event_get_elapsed(gw_event start, gw_event end, float* milliseconds) {
  return give(milliseconds, "milliseconds", [&] {
    const auto first = find<Event>(start, "start");
    return first->milliseconds_until(*find<Event>(end, "end"));
  });
}

gw_status gw_event_dispose(gw_event event) { return dispose(event, GW_KIND_EVENT); }
