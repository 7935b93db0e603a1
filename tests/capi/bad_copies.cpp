#include "every_function.hpp"

using namespace support;

void EveryFunction::buffers() {
  using Desc = gw_buffer_desc;
  const auto desc = [&] {
    return descriptor<Desc>(
        "desc", {.count = 4, .element_size = 4},
        {FIELD(Desc, device, optional("device")), FIELD(Desc, memory, choice("memory", 0)),
         FIELD(Desc, memory, (Parameter{0, {{GW_MEMORY_ARRAY, "memory"}}})),
         FIELD(Desc, flags, flags("flags")), FIELD(Desc, count, overflowing("count")),
         FIELD(Desc, element_size, overflowing("element")), FIELD(Desc, rows, overflowing("rows"))});
  };
  SWEEP(gw_buffer_create, desc(), new_handle("buffer"));
  SWEEP(gw_buffer_wrap, desc(), {get(gw_buffer_get_pointer, buffer, GW_SIDE_DEVICE), {{0, "address"}}},
        ownership, new_handle("buffer"));
  SWEEP(gw_buffer_get_info, handle("buffer", buffer), descriptor<gw_buffer_info>("info"));
  SWEEP(gw_buffer_get_pointer, handle("buffer", pinned), side, output("pointer"));
  SWEEP(gw_buffer_get_view, handle("buffer", pinned), descriptor<gw_view>("view"));
  SWEEP(gw_buffer_access, handle("buffer", pinned), count("", 0), count("", 1), access, output("address"));
  SWEEP(gw_buffer_get_host_waits, handle("buffer", pinned), output("waits"));
  SWEEP(gw_buffer_set_host_waits, handle("buffer", pinned), choice("waits", 1));
  SWEEP(gw_buffer_dispose, doomed("buffer", buffer));
}

void EveryFunction::residents() {
  using Desc = gw_resident_desc;
  const Parameter it = handle("resident", resident);
  SWEEP(gw_resident_create,
        descriptor<Desc>(
            "desc", {.count = 4, .element_size = 4},
            {FIELD(Desc, device, optional("device")), FIELD(Desc, flags, flags("flags")),
             FIELD(Desc, count, overflowing("count")), FIELD(Desc, element_size, overflowing("element"))}),
        new_handle("resident"));
  SWEEP(gw_resident_get_info, it, descriptor<gw_resident_info>("info"));
  SWEEP(gw_resident_set_status, it, choice("status", GW_RESIDENT_NO_ACTION));
  SWEEP(gw_resident_refresh, it, side, any_stream);
  SWEEP(gw_resident_refresh_range, it, side, count("", 0), count("", 1), any_stream);
  SWEEP(gw_resident_get, it, count("", 0), count("", 1), output("elements"));
  SWEEP(gw_resident_set, it, count("", 0), count("", 1), address("elements", values.data()));
  SWEEP(gw_resident_fill, it, count("", 0), count("", 1), address("element", values.data()));
  SWEEP(gw_resident_get_view, it, descriptor<gw_view>("view"));
  SWEEP(gw_resident_access, it, count("", 0), count("", 1), access, output("address"));
  SWEEP(gw_resident_get_pointer, it, side, output("pointer"));
  SWEEP(gw_resident_set_device_pointer, it, {0, {{8, "pointer"}}});
  SWEEP(gw_resident_marshal, it, output("pointer"));
  SWEEP(gw_resident_dispose, doomed("resident", resident));
}

void EveryFunction::copies() {
  const auto place = [&](const char* name, gw_handle memory) {
    return descriptor(name, object(memory),
                      {FIELD(gw_endpoint, kind, choice("kind", 0)),
                       FIELD(gw_endpoint, value, handle(name, memory)), FIELD(gw_endpoint, x, count(name, 0)),
                       FIELD(gw_endpoint, y, count(name, 0)), FIELD(gw_endpoint, z, count(name, 0))});
  };
  const auto box = [&] {
    return descriptor("box", bytes(4),
                      {FIELD(gw_box, extent, choice("extent", 0)), FIELD(gw_box, width, count("", 0)),
                       FIELD(gw_box, height, count("", 0)), FIELD(gw_box, depth, count("", 0))});
  };
  SWEEP(gw_copy, place("destination", pinned), place("source", buffer), box(), any_stream);
  SWEEP(gw_fill, place("destination", pinned), box(), address("pattern", values.data()),
        {4, {{0, "pattern"}, {3, "pattern"}, {GW_ALL, "pattern"}}}, any_stream);
  SWEEP(gw_fill_numbers, place("destination", pinned), box(), choice("element", GW_ELEMENT_INT32),
        address("pattern", values.data()), {4, {{0, "pattern"}, {2, "pattern"}, {GW_ALL - 3, "pattern"}}},
        any_stream);

  const gw_movable unsized{};
  const gw_movable without_callbacks = GW_INIT(gw_movable);
  for (const gw_endpoint_kind kind : {GW_ENDPOINT_HOST, GW_ENDPOINT_POINTER, GW_ENDPOINT_RAW_ARRAY,
                                      GW_ENDPOINT_MOVABLE, GW_ENDPOINT_SPAN}) {
    CAPTURE(kind);
    refused(copy(object(buffer), endpoint(kind, 0, 4), bytes(4)), GW_ERROR_INVALID_ARGUMENT, "source");
    refused(copy(endpoint(kind, 0, 4), object(buffer), bytes(4)), GW_ERROR_INVALID_ARGUMENT, "destination");
  }
  for (const gw_movable* movable : {&unsized, &without_callbacks}) {
    refused(
        copy(object(buffer), endpoint(GW_ENDPOINT_MOVABLE, reinterpret_cast<uint64_t>(movable), 4), bytes(4)),
        GW_ERROR_INVALID_ARGUMENT);
  }
}
