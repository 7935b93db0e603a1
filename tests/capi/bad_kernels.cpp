#include <fstream>

#include "every_function.hpp"

using namespace support;

void EveryFunction::programs() {
  const Handle program = make(gw_program_create, 0, "__global__ void idle() {}", nullptr);
  const Parameter it = handle("program", program);
  const Parameter capacity{64 * KiB, {{0, "capacity", GW_ERROR_OUT_OF_RANGE}}};
  const std::array<const char*, 2> options{"-DA", nullptr};
  SWEEP(gw_program_create, optional("device"), address("source", ""), {0}, new_handle("program"));
  SWEEP(gw_program_add_header, it, address("include_name", "a.h"), address("source", ""));
  SWEEP(gw_program_add_name_expression, it, address("expression", "idle"));
  SWEEP(gw_program_compile, it, address("options", options.data()), {1, {{2, "option"}, {GW_ALL, "option"}}});
  SWEEP(gw_program_get_log, it, output("bytes"), capacity, output("length"));
  SWEEP(gw_program_get_lowered_name, it, address("expression", "idle"), output("bytes"), capacity,
        output("length"));

  std::string image(get(gw_program_get_image, program, GW_IMAGE_BEST, nullptr, 0), 0);
  SWEEP(gw_program_get_image, it, choice("kind", GW_IMAGE_BEST), address("bytes", image.data()),
        {image.size(), {{image.size() - 1, "capacity", GW_ERROR_OUT_OF_RANGE}}}, output("length"));
  const std::string path = (folder / "image").string();
  std::ofstream(path, std::ios::binary) << image;
  SWEEP(gw_module_load, optional("device"), address("image", image.data()),
        {image.size(), {{GW_ALL, "length"}}}, new_handle("module"));
  SWEEP(gw_module_load_file, optional("device"), address("path", path.c_str()), new_handle("module"));
  SWEEP(gw_module_load_program, it, new_handle("module"));
  SWEEP(gw_program_dispose, doomed("program", program));
  linkers(image);
}

void EveryFunction::linkers(const std::string& image) {
  const Handle linker = make(gw_linker_create, 0);
  const Parameter it = handle("linker", linker);
  const Parameter length{image.size(), {{GW_ALL, "length"}}};
  const Parameter option{0, {{3, "option"}, {17, "option"}, {9999, "option"}, {GW_ALL, "option"}}};
  SWEEP(gw_linker_create, optional("device"), new_handle("linker"));
  SWEEP(gw_linker_set_option, it, option, count("value", 32, GW_ERROR_INVALID_ARGUMENT));
  SWEEP(gw_linker_get_option, it, option, output("value"));
  SWEEP(gw_linker_load, it, address("image", image.data()), length, new_handle("module"));
  SWEEP(gw_linker_get_wall_time, it, output("milliseconds"));
  const Parameter capacity{64 * KiB, {{0, "capacity", GW_ERROR_OUT_OF_RANGE}}};
  SWEEP(gw_linker_get_info_log, it, output("bytes"), capacity, output("length"));
  SWEEP(gw_linker_get_error_log, it, output("bytes"), capacity, output("length"));
  SWEEP(gw_linker_add, it, choice("kind", GW_INPUT_CUBIN), address("image", image.data()), length, {0});
  SWEEP(gw_linker_define_symbol, it, address("name", "table"), {0});
  SWEEP(gw_linker_dispose, doomed("linker", linker));

  // Only a GPU links, so these two have no good call everywhere.
  const Handle empty = make(gw_linker_create, 0);
  uint64_t size = 0;
  for (const BadValue& bad : it.bad) {
    refused(gw_linker_link(bad.value), bad.status, bad.named);
    refused(gw_linker_get_image(bad.value, nullptr, 0, &size), bad.status, bad.named);
  }
  refused(gw_linker_link(empty), invalid_value, "no inputs");
  refused(gw_linker_get_image(empty, nullptr, 0, &size), invalid_value, "not linked");
}

void EveryFunction::kernels() {
  const Handle kernel = test_kernel("add_one");
  const Handle module = make(gw_kernel_get_module, kernel);
  SWEEP(gw_module_wrap, optional("device"), raw(get(gw_module_get_raw, module)), ownership,
        new_handle("module"));
  SWEEP(gw_module_get_raw, handle("module", module), output("raw"));
  SWEEP(gw_module_get_kernel_names, handle("module", module), output("bytes"),
        {64 * KiB, {{8, "capacity", GW_ERROR_OUT_OF_RANGE}}}, output("length"));
  SWEEP(gw_module_get_variable, handle("module", module), address("name", "counter"), new_handle("buffer"));
  SWEEP(gw_module_dispose, doomed("module", module));

  const Parameter it = handle("kernel", kernel);
  SWEEP(gw_kernel_create, handle("module", module), address("name", "add"), new_handle("kernel"));
  SWEEP(gw_kernel_get_info, it, descriptor<gw_kernel_info>("info"));
  SWEEP(gw_kernel_get_name, it, output("bytes"), {8, {{7, "capacity", GW_ERROR_OUT_OF_RANGE}}},
        output("length"));
  SWEEP(gw_kernel_get_module, it, new_handle("module"));
  SWEEP(gw_kernel_get_raw, it, output("raw"));
  SWEEP(gw_kernel_wrap, optional("device"), {get(gw_kernel_get_raw, kernel), {{0, "raw"}, {8, "raw"}}},
        new_handle("kernel"));
  SWEEP(gw_kernel_get_attribute, it, choice("attribute", GW_KERNEL_CARVEOUT), output("value"));
  SWEEP(gw_kernel_set_attribute, it, choice("attribute", GW_KERNEL_CACHE_CONFIG), choice("value", 0));
  SWEEP(gw_kernel_get_occupancy, it, {32, {{0, "block_threads"}}}, {0}, flags("flags"), output("blocks"));
  SWEEP(gw_kernel_set_max_dynamic_shared, it, {48 * KiB, {{GW_ALL, "shared"}}});

  const int32_t one = 1;
  const std::array good{arg(pinned), gw_argument{GW_ARGUMENT_BYTES, 4, reinterpret_cast<uint64_t>(&one)}};
  const auto arguments = [&] {
    return structure("arguments", good.data(), sizeof good,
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
