// Programs and linkers, and the modules loaded from them.
#include "capi/support/handles.hpp"
#include "launch/linker.hpp"
#include "launch/lookup.hpp"

using namespace gw;
using namespace gw::capi;

namespace {

std::string_view image_of(const void* image, uint64_t length) {
  if (length >= too_large)
    fail(GW_ERROR_INVALID_ARGUMENT, "length {} is no image's", static_cast<int64_t>(length));
  return {static_cast<const char*>(not_null(image, "image")), length};
}

}  // namespace

gw_status gw_program_create(gw_device device, const char* source, const char* name, gw_program* program) {
  return give_handle(program, "program", GW_OWN, [&] {
    return std::make_shared<Program>(placing_context(device), not_null(source, "source"),
                                     name && *name ? name : "default_program");
  });
}

gw_status gw_program_add_header(gw_program program, const char* include_name, const char* source) {
  return guard([&] {
    find<Program>(program)->add_header(not_null(include_name, "include_name"), not_null(source, "source"));
  });
}

gw_status gw_program_add_name_expression(gw_program program, const char* expression) {
  return guard([&] { find<Program>(program)->add_name_expression(not_null(expression, "expression")); });
}

gw_status gw_program_compile(gw_program program, const char* const* options, uint64_t option_count) {
  return guard([&] {
    const auto found = find<Program>(program);
    if (option_count > UINT16_MAX)
      fail(GW_ERROR_INVALID_ARGUMENT, "option_count {} is above {}", option_count, UINT16_MAX);
    std::vector<std::string> words;
    words.reserve(option_count);
    for (uint64_t index = 0; index < option_count; ++index) {
      words.emplace_back(not_null(not_null(options, "options")[index], "one of the options"));
    }
    found->compile(words);
  });
}

gw_status gw_program_get_log(gw_program program, void* bytes, uint64_t capacity, uint64_t* length) {
  return guard([&] { ByteOutput(bytes, capacity, length).write_text(find<Program>(program)->log()); });
}

gw_status gw_program_get_image(gw_program program, gw_image_kind kind, void* bytes, uint64_t capacity,
                               uint64_t* length) {
  return guard([&] {
    ByteOutput(bytes, capacity, length)
        .write(find<Program>(program)->image(one_of(kind, GW_IMAGE_BEST, GW_IMAGE_CUBIN, "kind")));
  });
}

gw_status gw_program_get_lowered_name(gw_program program, const char* expression, void* bytes,
                                      uint64_t capacity, uint64_t* length) {
  return guard([&] {
    ByteOutput(bytes, capacity, length)
        .write_text(find<Program>(program)->lowered_name(not_null(expression, "expression")));
  });
}

gw_status gw_program_dispose(gw_program program) { return dispose(program, GW_KIND_PROGRAM); }

gw_status gw_module_load(gw_device device, const void* image, uint64_t length, gw_module* module) {
  return give_handle(module, "module", GW_OWN,
                     [&] { return Module::load(placing_context(device), image_of(image, length)); });
}

gw_status gw_module_load_file(gw_device device, const char* path, gw_module* module) {
  return give_handle(module, "module", GW_OWN,
                     [&] { return Module::load_file(placing_context(device), not_null(path, "path")); });
}

gw_status gw_module_load_program(gw_program program, gw_module* module) {
  return give_handle(module, "module", GW_OWN, [&] { return Module::load(*find<Program>(program)); });
}

gw_status gw_module_wrap(gw_device device, uint64_t raw, gw_ownership ownership, gw_module* module) {
  return give_handle(module, "module", ownership,
                     [&] { return wrap_raw<Module>(placing_context(device), raw, checked(ownership)); });
}

gw_status gw_module_get_raw(gw_module module, uint64_t* raw) {
  return give(raw, "raw", [&] { return find<Module>(module)->exposed_raw(); });
}

gw_status gw_device_get_compiler_architectures(gw_device device, void* bytes, uint64_t capacity,
                                               uint64_t* length) {
  return guard([&] {
    const ByteOutput output(bytes, capacity, length);
    std::string lines;
    for (const int32_t known : find_context(device).device.compiler_architectures())
      lines += std::format("{}\n", known);
    output.write_text(lines);
  });
}

gw_status gw_module_get_kernel_names(gw_module module, void* bytes, uint64_t capacity, uint64_t* length) {
  return guard([&] {
    const ByteOutput output(bytes, capacity, length);
    std::string lines;
    for (const std::string& name : kernel_names(*find<Module>(module))) lines += name + '\n';
    output.write_text(lines);
  });
}

gw_status gw_module_get_variable(gw_module module, const char* name, gw_buffer* buffer) {
  return give_handle(buffer, "buffer", GW_BORROW,
                     [&] { return find<Module>(module)->variable(not_null(name, "name")); });
}

gw_status gw_module_dispose(gw_module module) { return dispose(module, GW_KIND_MODULE); }

gw_status gw_linker_create(gw_device device, gw_linker* linker) {
  return give_handle(linker, "linker", GW_OWN,
                     [&] { return std::make_shared<Linker>(placing_context(device)); });
}

gw_status gw_linker_set_option(gw_linker linker, int32_t option, int64_t value) {
  return guard([&] { find<Linker>(linker)->set_option(option, value); });
}

gw_status gw_linker_get_option(gw_linker linker, int32_t option, int64_t* value) {
  return give(value, "value", [&] { return find<Linker>(linker)->option(option); });
}

gw_status gw_linker_define_symbol(gw_linker linker, const char* name, uint64_t address) {
  return guard([&] { find<Linker>(linker)->define_symbol(not_null(name, "name"), address); });
}

gw_status gw_linker_load(gw_linker linker, const void* image, uint64_t length, gw_module* module) {
  return give_handle(module, "module", GW_OWN,
                     [&] { return find<Linker>(linker)->load(image_of(image, length)); });
}

gw_status gw_linker_add(gw_linker linker, gw_linker_input kind, const void* image, uint64_t length,
                        const char* name) {
  return guard([&] {
    find<Linker>(linker)->add(one_of(kind, GW_INPUT_CUBIN, GW_INPUT_LIBRARY, "kind"), image_of(image, length),
                              name ? name : "");
  });
}

gw_status gw_linker_link(gw_linker linker) {
  return guard([&] { find<Linker>(linker)->link(); });
}

gw_status gw_linker_get_image(gw_linker linker, void* bytes, uint64_t capacity, uint64_t* length) {
  return guard([&] { ByteOutput(bytes, capacity, length).write(find<Linker>(linker)->image()); });
}

gw_status gw_linker_get_info_log(gw_linker linker, void* bytes, uint64_t capacity, uint64_t* length) {
  return guard([&] { ByteOutput(bytes, capacity, length).write_text(find<Linker>(linker)->info_log()); });
}

gw_status gw_linker_get_error_log(gw_linker linker, void* bytes, uint64_t capacity, uint64_t* length) {
  return guard([&] { ByteOutput(bytes, capacity, length).write_text(find<Linker>(linker)->error_log()); });
}

gw_status gw_linker_get_wall_time(gw_linker linker, float* milliseconds) {
  return give(milliseconds, "milliseconds", [&] { return find<Linker>(linker)->milliseconds(); });
}

gw_status gw_linker_dispose(gw_linker linker) { return dispose(linker, GW_KIND_LINKER); }
