// Programs, and the modules loaded from them.
#include "capi/support/handles.hpp"
#include "launch/module.hpp"

using namespace gw;
using namespace gw::capi;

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
  return give_handle(module, "module", GW_OWN, [&] {
    if (length >= too_large)
      fail(GW_ERROR_INVALID_ARGUMENT, "length {} is no image's", static_cast<int64_t>(length));
    return Module::load(placing_context(device),
                        {static_cast<const char*>(not_null(image, "image")), length});
  });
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

gw_status gw_module_get_variable(gw_module module, const char* name, gw_buffer* buffer) {
  return give_handle(buffer, "buffer", GW_BORROW,
                     [&] { return find<Module>(module)->variable(not_null(name, "name")); });
}

gw_status gw_module_dispose(gw_module module) { return dispose(module, GW_KIND_MODULE); }
