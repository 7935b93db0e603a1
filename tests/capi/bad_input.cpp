// Every exported function, with every kind of bad input.
#include <fstream>

#include "support/process.hpp"
#include "sweep.hpp"

using namespace support;

#define SWEEP(function, ...) check<function>(#function, {__VA_ARGS__})
#define FIELD(type, member, values) \
  Field { offsetof(type, member), sizeof(type::member), values }

namespace {

class EveryFunction : public Sweep {
 public:
  void library() {
    SWEEP(gw_log_set_callback, {0}, {0});
    SWEEP(gw_setting_get, choice("setting", GW_SETTING_COPY_THREADS), output("value"));
    SWEEP(gw_setting_set, choice("setting", GW_SETTING_COPY_THREADS),
          count("", 0, GW_ERROR_INVALID_ARGUMENT));
    SWEEP(gw_handle_get_kind, any_kind("handle", buffer), output("kind"));
    SWEEP(gw_handle_duplicate, any_kind("handle", buffer), new_handle("duplicate"));
    SWEEP(gw_handle_share, any_kind("handle", buffer), choice("role", GW_ROLE_BUFFER),
          count("element_size", 4, GW_ERROR_INVALID_ARGUMENT), new_handle("shared"));
    SWEEP(gw_handle_abandon, any_kind("handle", get(gw_handle_duplicate, buffer)),
          choice("mode", GW_ABANDON_FREE));
    SWEEP(gw_handle_set_label, any_kind("handle", buffer), address("label", "a label"));
    SWEEP(gw_handle_set_origin, any_kind("handle", buffer), address("origin", "an origin"));
  }

  void devices() {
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
    SWEEP(gw_device_get_free_memory, the_device, output("bytes"));
    SWEEP(gw_device_get_compiler_version, the_device, output("version"));
    SWEEP(gw_device_get_raw, the_device, output("raw"));
    SWEEP(gw_device_wait, the_device);
    SWEEP(gw_memory_get_stats, any_device, memory, descriptor<gw_memory_stats>("stats"));
    SWEEP(gw_memory_set_limit, any_device, memory, {stats(GW_MEMORY_DEVICE).limit});
    SWEEP(gw_memory_set_pool_cap, any_device, memory, {stats(GW_MEMORY_DEVICE).pool_cap});
    SWEEP(gw_memory_should_retry, {0}, {0}, output("retry"));
    SWEEP(gw_memory_trim, any_device);
  }

  void buffers() {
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

  void residents() {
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

  void arrays() {
    using Desc = gw_array_desc;
    SWEEP(gw_array_create,
          descriptor<Desc>(
              "desc", {.width = 2, .height = 2, .depth = 2, .format = GW_FORMAT_FLOAT, .channels = 1},
              {FIELD(Desc, device, optional("device")), FIELD(Desc, width, overflowing("width")),
               FIELD(Desc, height, overflowing("height")), FIELD(Desc, depth, overflowing("depth")),
               FIELD(Desc, format, choice("format", 0)), FIELD(Desc, channels, choice("channels", 0)),
               FIELD(Desc, flags, flags("flags"))}),
          new_handle("array"));
    SWEEP(gw_array_wrap, optional("device"), raw(get(gw_array_get_raw, array)), ownership,
          new_handle("array"));
    SWEEP(gw_array_get_info, handle("array", array), descriptor<gw_array_info>("info"));
    SWEEP(gw_array_get_raw, handle("array", array), output("raw"));
    SWEEP(gw_array_dispose, doomed("array", array));

    const Handle surface = make(gw_surface_create, array);
    SWEEP(gw_surface_create, handle("array", array), new_handle("surface"));
    SWEEP(gw_surface_get_array, handle("surface", surface), new_handle("array"));
    SWEEP(gw_surface_get_raw, handle("surface", surface), output("raw"));
    SWEEP(gw_surface_dispose, doomed("surface", surface));
  }

  void textures() {
    using Desc = gw_texture_desc;
    SWEEP(gw_texture_create,
          descriptor<Desc>(
              "desc", {.source = buffer, .format = GW_FORMAT_FLOAT, .channels = 1},
              {FIELD(Desc, source, handle("source", buffer)), FIELD(Desc, format, choice("format", 0)),
               FIELD(Desc, channels, choice("channels", 0)), FIELD(Desc, address_x, choice("address", 0)),
               FIELD(Desc, address_y, choice("address", 0)), FIELD(Desc, address_z, choice("address", 0)),
               FIELD(Desc, filter, choice("filter", 0)), FIELD(Desc, flags, flags("flags"))}),
          new_handle("texture"));
    const Handle texture = make_texture({.source = array});
    Desc reported = GW_INIT(Desc);
    SWEEP(gw_texture_get_desc, handle("texture", texture),
          {reinterpret_cast<uint64_t>(&reported), descriptor<Desc>("desc").bad});
    ok(gw_array_dispose(reported.source));
    SWEEP(gw_texture_get_raw, handle("texture", texture), output("raw"));
    SWEEP(gw_texture_dispose, doomed("texture", texture));
  }

  void copies() {
    const auto place = [&](const char* name, gw_handle memory) {
      return descriptor(
          name, object(memory),
          {FIELD(gw_endpoint, kind, choice("kind", 0)), FIELD(gw_endpoint, value, handle(name, memory)),
           FIELD(gw_endpoint, x, count(name, 0)), FIELD(gw_endpoint, y, count(name, 0)),
           FIELD(gw_endpoint, z, count(name, 0))});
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
      refused(copy(object(buffer), endpoint(GW_ENDPOINT_MOVABLE, reinterpret_cast<uint64_t>(movable), 4),
                   bytes(4)),
              GW_ERROR_INVALID_ARGUMENT);
    }
  }

  void streams() {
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
    SWEEP(gw_stream_follow, handle("stream", stream), handle("event", event));
    SWEEP(gw_stream_dispose, doomed("stream", stream));

    SWEEP(gw_event_create, optional("device"), flags("flags"), new_handle("event"));
    SWEEP(gw_event_wrap, optional("device"), raw(get(gw_event_get_raw, event)), ownership,
          new_handle("event"));
    SWEEP(gw_event_get_raw, handle("event", event), output("raw"));
    SWEEP(gw_event_record, handle("event", event), any_stream);
    SWEEP(gw_event_wait, handle("event", event));
    SWEEP(gw_event_query, handle("event", event), output("done"));
    SWEEP(gw_event_get_elapsed, handle("start", event), handle("end", event), output("milliseconds"));
    SWEEP(gw_event_dispose, doomed("event", event));
  }

  void programs() {
    const Handle program = make(gw_program_create, 0, "__global__ void idle() {}", nullptr);
    const Parameter it = handle("program", program);
    const Parameter capacity{64 * KiB, {{0, "capacity", GW_ERROR_OUT_OF_RANGE}}};
    const std::array<const char*, 2> options{"-DA", nullptr};
    SWEEP(gw_program_create, optional("device"), address("source", ""), {0}, new_handle("program"));
    SWEEP(gw_program_add_header, it, address("include_name", "a.h"), address("source", ""));
    SWEEP(gw_program_add_name_expression, it, address("expression", "idle"));
    SWEEP(gw_program_compile, it, address("options", options.data()),
          {1, {{2, "option"}, {GW_ALL, "option"}}});
    SWEEP(gw_program_get_log, it, output("bytes"), capacity, output("length"));
    SWEEP(gw_program_get_lowered_name, it, address("expression", "idle"), output("bytes"), capacity,
          output("length"));

    std::string image(get(gw_program_get_image, program, GW_IMAGE_BEST, nullptr, 0), 0);
    SWEEP(gw_program_get_image, it, choice("kind", GW_IMAGE_BEST), address("bytes", image.data()),
          {image.size(), {{image.size() - 1, "capacity", GW_ERROR_OUT_OF_RANGE}}}, output("length"));
    const std::string path = folder / "image";
    std::ofstream(path) << image;
    SWEEP(gw_module_load, optional("device"), address("image", image.data()),
          {image.size(), {{GW_ALL, "length"}}}, new_handle("module"));
    SWEEP(gw_module_load_file, optional("device"), address("path", path.c_str()), new_handle("module"));
    SWEEP(gw_module_load_program, it, new_handle("module"));
    SWEEP(gw_program_dispose, doomed("program", program));
  }

  void kernels() {
    const Handle kernel = test_kernel("add_one");
    const Handle module = make(gw_kernel_get_module, kernel);
    SWEEP(gw_module_wrap, optional("device"), raw(get(gw_module_get_raw, module)), ownership,
          new_handle("module"));
    SWEEP(gw_module_get_raw, handle("module", module), output("raw"));
    SWEEP(gw_module_get_variable, handle("module", module), address("name", "counter"), new_handle("buffer"));
    SWEEP(gw_module_dispose, doomed("module", module));

    const Parameter it = handle("kernel", kernel);
    SWEEP(gw_kernel_create, handle("module", module), address("name", "add"), new_handle("kernel"));
    SWEEP(gw_kernel_get_info, it, descriptor<gw_kernel_info>("info"));
    SWEEP(gw_kernel_get_name, it, output("bytes"), {8, {{7, "capacity", GW_ERROR_OUT_OF_RANGE}}},
          output("length"));
    SWEEP(gw_kernel_get_module, it, new_handle("module"));
    SWEEP(gw_kernel_get_raw, it, output("raw"));
    SWEEP(gw_kernel_set_max_dynamic_shared, it, {48 * KiB, {{GW_ALL, "shared"}}});

    const int32_t one = 1;
    const std::array good{arg(pinned), gw_argument{GW_ARGUMENT_BYTES, 4, reinterpret_cast<uint64_t>(&one)}};
    const auto arguments = [&] {
      return structure(
          "arguments", good.data(), sizeof good,
          {FIELD(gw_argument, kind, choice("kind", 0)),
           FIELD(gw_argument, value, handle("argument", pinned)),
           {sizeof(gw_argument) + offsetof(gw_argument, size), 4, choice("argument", 0)},
           {sizeof(gw_argument) + offsetof(gw_argument, value), 8, address("argument", nullptr)}});
    };
    const Parameter argument_count{2, {{0, "argument"}, {1, "argument"}, {GW_ALL, "argument"}}};
    SWEEP(gw_kernel_launch, it, descriptor("launch", shape()), arguments(), argument_count, any_stream);
    SWEEP(gw_kernel_run, it, descriptor("launch", shape()), arguments(), argument_count, {0});
    SWEEP(gw_kernel_dispose, doomed("kernel", kernel));
  }

  void exchange() {
    const std::string path = folder / "values.npy";
    const Parameter element = choice("element", GW_ELEMENT_INT32);
    SWEEP(gw_buffer_save_npy, handle("buffer", buffer), element, address("path", path.c_str()));
    SWEEP(gw_buffer_load_npy, optional("device"), element, address("path", path.c_str()),
          new_handle("buffer"));

    using Desc = gw_dlpack_desc;
    const auto desc = [&] {
      return descriptor<Desc>("desc", {.element = GW_ELEMENT_INT32, .side = GW_SIDE_DEVICE, .rank = 1},
                              {FIELD(Desc, element, element), FIELD(Desc, side, side),
                               FIELD(Desc, offset, count("", 0)), FIELD(Desc, rank, choice("rank", 0))});
    };
    const int64_t extent = 4;
    uint64_t tensor = 0;
    const Parameter extents = address("shape", &extent);
    SWEEP(gw_buffer_export_dlpack, handle("buffer", buffer), desc(), extents, {0}, any_stream,
          address("tensor", &tensor));
    SWEEP(gw_buffer_import_dlpack, optional("device"), {tensor, {{0, "tensor"}}}, any_stream,
          new_handle("buffer"));
    SWEEP(gw_resident_export_dlpack, handle("resident", resident), desc(), extents, {0}, any_stream,
          address("tensor", &tensor));
    const Parameter it{tensor, {{0, "tensor"}}};
    const Parameter axis{0, {{1, "axis", GW_ERROR_OUT_OF_RANGE}, {GW_ALL, "axis", GW_ERROR_OUT_OF_RANGE}}};
    SWEEP(gw_dlpack_get_info, it, descriptor<gw_dlpack_info>("info"));
    SWEEP(gw_dlpack_get_extent, it, axis, output("extent"));
    SWEEP(gw_dlpack_get_stride, it, axis, output("stride"));
    SWEEP(gw_dlpack_check_element, it, element, count("element_size", 4, GW_ERROR_INVALID_ARGUMENT));
    uint64_t unversioned = 0;
    SWEEP(gw_dlpack_to_unversioned, it, address("unversioned", &unversioned));
    SWEEP(gw_dlpack_from_unversioned, {unversioned, {{0, "unversioned"}}}, address("tensor", &tensor));
    SWEEP(gw_dlpack_dispose, it);
  }

  const Ints values{1, 2, 3, 4};
  const Handle buffer = buffer_of(values);

 private:
  static Parameter overflowing(const char* name) { return count(name, 0, GW_ERROR_INVALID_ARGUMENT); }
  static Parameter raw(uint64_t good) { return {good, {{0, ""}}}; }
  Parameter doomed(const char* name, gw_handle original) const {
    return handle(name, get(gw_handle_duplicate, original));
  }

  const TemporaryFolder folder;
  const gw_device device = current_device();
  const Handle pinned = pinned_buffer(16);
  const Handle resident = make_resident({.count = 4, .element_size = 4});
  const Handle array = float_array(2, 2);
  const Handle stream = make_stream();
  const Handle event = make(gw_event_create, 0, 0);
  const Parameter any_stream = optional("stream", stream);
  const Parameter ownership = choice("ownership", GW_BORROW);
  const Parameter side = choice("side", GW_SIDE_HOST);
  const Parameter access = flags("access", GW_ACCESS_READ);
};

}  // namespace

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
  sweep.exchange();
  CHECK(download<int32_t>(sweep.buffer) == sweep.values);

  const std::set<std::string> without_input_or_status{"gw_error_get_cuda_result", "gw_error_get_message",
                                                      "gw_library_get_version"};
  CHECK(sweep.missing() == without_input_or_status);
}
