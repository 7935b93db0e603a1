// Every exported function, with every kind of bad input.
#include "every_function.hpp"

using namespace support;

void EveryFunction::library() {
  SWEEP(gw_log_set_callback, {0}, {0});
  SWEEP(gw_setting_get, choice("setting", GW_SETTING_COPY_THREADS), output("value"));
  SWEEP(gw_setting_set, choice("setting", GW_SETTING_COPY_THREADS), count("", 0, GW_ERROR_INVALID_ARGUMENT));
  SWEEP(gw_handle_get_kind, any_kind("handle", buffer), output("kind"));
  SWEEP(gw_handle_duplicate, any_kind("handle", buffer), new_handle("duplicate"));
  SWEEP(gw_handle_share, any_kind("handle", buffer), choice("role", GW_ROLE_BUFFER),
        count("element_size", 4, GW_ERROR_INVALID_ARGUMENT), new_handle("shared"));
  SWEEP(gw_handle_abandon, any_kind("handle", get(gw_handle_duplicate, buffer)),
        choice("mode", GW_ABANDON_FREE));
  SWEEP(gw_handle_set_label, any_kind("handle", buffer), address("label", "a label"));
  SWEEP(gw_handle_set_origin, any_kind("handle", buffer), address("origin", "an origin"));
}

void EveryFunction::devices() {
  const Parameter the_device = handle("device", device);
  const Parameter any_device = optional("device", device);
  const Parameter memory = choice("memory", GW_MEMORY_DEVICE);
  SWEEP(gw_device_get_count, output("count"));
  SWEEP(gw_device_get, choice("ordinal", 0), output("device"));
  SWEEP(gw_device_get_current, output("device"));
  SWEEP(gw_device_set_current, the_device);
  SWEEP(gw_device_pop_current, );
  SWEEP(gw_device_push_current, the_device);
  SWEEP(gw_device_pop_current, );
  SWEEP(gw_device_retain, the_device);
  SWEEP(gw_device_release, the_device);
  SWEEP(gw_device_get_info, the_device, descriptor<gw_device_info>("info"));
  SWEEP(gw_device_get_name, the_device, output("name"));
  SWEEP(gw_device_get_attribute, the_device, choice("attribute", GW_ATTRIBUTE_WARP_SIZE), output("value"));
  SWEEP(gw_device_get_option, the_device, choice("option", GW_OPTION_STACK_BYTES), output("value"));
  SWEEP(gw_device_set_option, the_device, choice("option", GW_OPTION_CACHE_CONFIG), overflowing("value"));
  SWEEP(gw_pointer_get_info, any_device,
        {get(gw_buffer_get_pointer, buffer, GW_SIDE_DEVICE), {{0, "address"}, {8, "address"}}},
        descriptor<gw_pointer_info>("info"));
  SWEEP(gw_device_get_free_memory, the_device, output("bytes"));
  SWEEP(gw_device_get_compiler_version, the_device, output("version"));
  SWEEP(gw_device_can_access_peer, the_device, choice("ordinal", 0), output("possible"));
  // One device has no peer, so these two have no good call here.
  for (const auto change : {gw_device_enable_peer_access, gw_device_disable_peer_access}) {
    for (const BadValue& bad : the_device.bad) refused(change(bad.value, 0), bad.status, bad.named);
    for (const int32_t ordinal : {-1, 9999})
      refused(change(device, ordinal), {GW_ERROR_INVALID_ARGUMENT, 101}, "ordinal");
  }
  SWEEP(gw_device_get_compiler_architectures, the_device, output("bytes"),
        {KiB, {{2, "capacity", GW_ERROR_OUT_OF_RANGE}}}, output("length"));
  SWEEP(gw_device_get_raw, the_device, output("raw"));
  SWEEP(gw_device_wait, the_device);
  SWEEP(gw_device_reset, the_device);
  SWEEP(gw_memory_get_stats, any_device, memory, descriptor<gw_memory_stats>("stats"));
  SWEEP(gw_memory_set_limit, any_device, memory, {stats(GW_MEMORY_DEVICE).limit});
  SWEEP(gw_memory_set_pool_cap, any_device, memory, {stats(GW_MEMORY_DEVICE).pool_cap});
  SWEEP(gw_memory_should_retry, {0}, {0}, output("retry"));
  SWEEP(gw_memory_trim, any_device);
}

void EveryFunction::arrays() {
  using Desc = gw_array_desc;
  const auto desc = [&] {
    return descriptor<Desc>(
        "desc", {.width = 2, .height = 2, .depth = 2, .format = GW_FORMAT_FLOAT, .channels = 1},
        {FIELD(Desc, device, optional("device")), FIELD(Desc, width, overflowing("width")),
         FIELD(Desc, height, overflowing("height")), FIELD(Desc, depth, overflowing("depth")),
         FIELD(Desc, format, choice("format", 0)), FIELD(Desc, channels, choice("channels", 0)),
         FIELD(Desc, flags, flags("flags"))});
  };
  SWEEP(gw_array_create, desc(), new_handle("array"));
  SWEEP(gw_array_wrap, optional("device"), raw(get(gw_array_get_raw, array)), ownership, new_handle("array"));
  SWEEP(gw_array_get_info, handle("array", array), descriptor<gw_array_info>("info"));
  SWEEP(gw_array_get_raw, handle("array", array), output("raw"));
  SWEEP(gw_array_dispose, doomed("array", array));

  const Handle mipmap = make(gw_mipmap_create, reinterpret_cast<const Desc*>(desc().good), 2);
  const Parameter it = handle("mipmap", mipmap);
  SWEEP(gw_mipmap_create, desc(), {2}, new_handle("mipmap"));
  SWEEP(gw_mipmap_wrap, optional("device"), raw(get(gw_mipmap_get_raw, mipmap)), ownership,
        new_handle("mipmap"));
  SWEEP(gw_mipmap_get_info, it, descriptor<gw_array_info>("info"));
  SWEEP(gw_mipmap_get_level_count, it, output("count"));
  SWEEP(gw_mipmap_get_level, it, choice("level", 1), new_handle("array"));
  SWEEP(gw_mipmap_get_raw, it, output("raw"));
  SWEEP(gw_mipmap_dispose, doomed("mipmap", mipmap));

  const Handle surface = make(gw_surface_create, array);
  SWEEP(gw_surface_create, handle("array", array), new_handle("surface"));
  SWEEP(gw_surface_get_array, handle("surface", surface), new_handle("array"));
  SWEEP(gw_surface_get_raw, handle("surface", surface), output("raw"));
  SWEEP(gw_surface_dispose, doomed("surface", surface));
}

void EveryFunction::textures() {
  using Desc = gw_texture_desc;
  SWEEP(gw_texture_create,
        descriptor<Desc>(
            "desc", {.source = buffer, .format = GW_FORMAT_FLOAT, .channels = 1},
            {FIELD(Desc, source, handle("source", buffer)), FIELD(Desc, format, choice("format", 0)),
             FIELD(Desc, channels, choice("channels", 0)), FIELD(Desc, address_x, choice("address", 0)),
             FIELD(Desc, address_y, choice("address", 0)), FIELD(Desc, address_z, choice("address", 0)),
             FIELD(Desc, filter, choice("filter", 0)), FIELD(Desc, level_filter, choice("level_filter", 0)),
             FIELD(Desc, view_format, choice("view_format", 0)), FIELD(Desc, first_level, choice("level", 0)),
             FIELD(Desc, level_count, choice("level", 0)), FIELD(Desc, first_layer, choice("layer", 0)),
             FIELD(Desc, layer_count, choice("layer", 0)), FIELD(Desc, reserved, flags("reserved")),
             FIELD(Desc, flags, flags("flags"))}),
        new_handle("texture"));
  const Handle texture = make_texture({.source = array});
  Desc reported = GW_INIT(Desc);
  SWEEP(gw_texture_get_desc, handle("texture", texture),
        {reinterpret_cast<uint64_t>(&reported), descriptor<Desc>("desc").bad});
  ok(gw_array_dispose(reported.source));
  SWEEP(gw_texture_get_raw, handle("texture", texture), output("raw"));
  SWEEP(gw_texture_dispose, doomed("texture", texture));
}

void EveryFunction::streams() {
  using Desc = gw_stream_desc;
  SWEEP(gw_stream_create,
        descriptor<Desc>("desc", {},
                         {FIELD(Desc, device, optional("device")), FIELD(Desc, flags, flags("flags"))}),
        new_handle("stream"));
  SWEEP(gw_stream_wrap, optional("device"), {0}, ownership, new_handle("stream"));
  SWEEP(gw_stream_get_desc, handle("stream", stream), descriptor<Desc>("desc"));
  SWEEP(gw_stream_get_raw, handle("stream", stream), output("raw"));
  SWEEP(gw_stream_wait, handle("stream", stream));
  SWEEP(gw_stream_query, handle("stream", stream), output("done"));
  const gw_done_callback ignore = [](gw_status, void*) {};
  SWEEP(gw_stream_when_done, handle("stream", stream), address("callback", reinterpret_cast<void*>(ignore)),
        {0});
  SWEEP(gw_stream_add_callback, handle("stream", stream),
        address("callback", reinterpret_cast<void*>(ignore)), {0});
  const uint64_t first = get(gw_buffer_get_pointer, buffer, GW_SIDE_DEVICE);
  SWEEP(gw_stream_wait_value, handle("stream", stream), {first, {{0, "pointer"}, {first + 2, "pointer"}}},
        {static_cast<uint64_t>(values[0])}, choice("size", 4), choice("comparison", GW_WAIT_EQUAL));
  SWEEP(gw_stream_get_id, handle("stream", stream), output("id"));
  SWEEP(gw_stream_follow, handle("stream", stream), handle("event", event));
  SWEEP(gw_stream_dispose, doomed("stream", stream));

  SWEEP(gw_event_create, optional("device"), flags("flags"), new_handle("event"));
  SWEEP(gw_event_wrap, optional("device"), raw(get(gw_event_get_raw, event)), ownership, new_handle("event"));
  SWEEP(gw_event_get_raw, handle("event", event), output("raw"));
  SWEEP(gw_event_record, handle("event", event), any_stream);
  SWEEP(gw_event_wait, handle("event", event));
  SWEEP(gw_event_query, handle("event", event), output("done"));
  SWEEP(gw_event_get_elapsed, handle("start", event), handle("end", event), output("milliseconds"));
  SWEEP(gw_event_dispose, doomed("event", event));
}

TEST_CASE("every function refuses bad input, names it and changes nothing", "[provokes]") {
  EveryFunction sweep;
  sweep.library();
  sweep.devices();
  sweep.buffers();
  sweep.residents();
  sweep.arrays();
  sweep.textures();
  sweep.copies();
  sweep.streams();
  sweep.programs();
  sweep.kernels();
  sweep.graphs();
  sweep.exchange();
  CHECK(download<int32_t>(sweep.buffer) == sweep.values);

  // Three have no input or no status, and the others have no call that succeeds everywhere, so
  // their bad input is checked by hand.
  const std::set<std::string> others{
      "gw_error_get_cuda_result",     "gw_error_get_message", "gw_library_get_version",
      "gw_linker_get_image",          "gw_linker_link",       "gw_device_enable_peer_access",
      "gw_device_disable_peer_access"};
  std::set<std::string> missing = sweep.missing();
  // These need a context, so tests/opengl sweeps them.
  std::erase_if(missing, [](const std::string& name) { return name.starts_with("gw_graphics_"); });
  CHECK(missing == others);
}
