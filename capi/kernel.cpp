#include "launch/kernel.hpp"

#include "capi/support/handles.hpp"
#include "launch/lookup.hpp"

using namespace gw;
using namespace gw::capi;

namespace {

/// Calls `use` with a launch in core's terms.
template <class Use>
void with_launch(gw_kernel kernel, const gw_launch_desc* launch, const gw_argument* arguments, uint64_t count,
                 Use&& use) {
  constexpr uint64_t most = 32764;  // CUDA allows this many bytes of parameters, so no more arguments.
  const auto found = find<Kernel>(kernel);
  const auto& desc = sized(launch, "launch");
  if (desc.flags > GW_LAUNCH_COOPERATIVE) refuse("flags {:#x} are no gw_launch_flags", desc.flags);
  if (count > most) fail(GW_ERROR_INVALID_ARGUMENT, "argument_count {} is above {}", count, most);
  if (count > 0) not_null(arguments, "arguments");
  const LaunchShape shape{{desc.grid_x, desc.grid_y, desc.grid_z},
                          {desc.block_x, desc.block_y, desc.block_z},
                          desc.shared_bytes,
                          desc.flags == GW_LAUNCH_COOPERATIVE};
  if (count == 1 && arguments->kind == GW_ARGUMENT_ADDRESSES) {
    auto unpacked = found->unpack(pointer_to<const void* const>(arguments->value));
    return use(*found, shape, std::span(unpacked));
  }

  ArgumentList<Argument> given(count);
  for (const gw_argument& argument : std::span(arguments, count)) {
    Argument& added = given.add(argument.kind, argument.size, argument.value);
    if (argument.kind != GW_ARGUMENT_OBJECT && argument.kind != GW_ARGUMENT_READ_ONLY_OBJECT) continue;
    try {
      added.object_kind = kind_of(argument.value, "value");
      added.object = find_object(argument.value, std::nullopt, "value");
    } catch (const Error& error) {
      fail(error.status(), "argument {} of kernel {}: {}", &argument - arguments, found->name, error.what());
    }
  }
  use(*found, shape, given.items());
}

}  // namespace

gw_status gw_kernel_create(gw_module module, const char* name, gw_kernel* kernel) {
  return give_handle(kernel, "kernel", GW_OWN,
                     [&] { return std::make_shared<Kernel>(find<Module>(module), not_null(name, "name")); });
}

gw_status gw_kernel_wrap(gw_device device, uint64_t raw, gw_kernel* kernel) {
  return give_handle(kernel, "kernel", GW_BORROW,
                     [&] { return wrap_function(placing_context(device), raw); });
}

gw_status gw_kernel_get_info(gw_kernel kernel, gw_kernel_info* info) {
  return describe(info, "info", [&] {
    const auto found = find<Kernel>(kernel);
    const FunctionInfo function = found->info();
    return gw_kernel_info{.device = handle_of(found->module->context),
                          .max_threads_per_block = function.max_threads_per_block,
                          .static_shared_bytes = function.static_shared_bytes,
                          .max_dynamic_shared_bytes = function.max_dynamic_shared_bytes,
                          .constant_bytes = function.constant_bytes,
                          .local_bytes = function.local_bytes,
                          .registers = function.registers,
                          .ptx_version = function.ptx_version,
                          .binary_version = function.binary_version};
  });
}

gw_status gw_kernel_get_name(gw_kernel kernel, void* bytes, uint64_t capacity, uint64_t* length) {
  return guard([&] { ByteOutput(bytes, capacity, length).write_text(find<Kernel>(kernel)->name); });
}

gw_status gw_kernel_get_module(gw_kernel kernel, gw_module* module) {
  return give_handle(module, "module", GW_BORROW,
                     [&] { return std::shared_ptr(find<Kernel>(kernel)->module); });
}

gw_status gw_kernel_get_raw(gw_kernel kernel, uint64_t* raw) {
  return give(raw, "raw", [&] { return exposed_function(*find<Kernel>(kernel)); });
}

gw_status gw_kernel_set_max_dynamic_shared(gw_kernel kernel, uint32_t bytes) {
  return guard([&] { find<Kernel>(kernel)->allow_dynamic_shared(bytes); });
}

gw_status gw_kernel_get_attribute(gw_kernel kernel, gw_kernel_attribute attribute, int32_t* value) {
  return give(value, "value", [&] { return find<Kernel>(kernel)->attribute(attribute); });
}

gw_status gw_kernel_set_attribute(gw_kernel kernel, gw_kernel_attribute attribute, int32_t value) {
  return guard([&] { find<Kernel>(kernel)->set_attribute(attribute, value); });
}

gw_status gw_kernel_get_occupancy(gw_kernel kernel, uint32_t block_threads, uint64_t shared_bytes,
                                  uint32_t flags, int32_t* blocks) {
  return give(blocks, "blocks", [&] {
    return find<Kernel>(kernel)->occupancy(block_threads, shared_bytes, only_bits(flags, 1, "flags"));
  });
}

gw_status gw_kernel_launch(gw_kernel kernel, const gw_launch_desc* launch, const gw_argument* arguments,
                           uint64_t argument_count, gw_stream stream) {
  return guard([&] {
    with_launch(kernel, launch, arguments, argument_count,
                [&](Kernel& found, const LaunchShape& shape, auto given) {
                  found.launch(shape, given, optional_stream(stream).get());
                });
  });
}

gw_status gw_kernel_run(gw_kernel kernel, const gw_launch_desc* launch, const gw_argument* arguments,
                        uint64_t argument_count, float* milliseconds) {
  return guard([&] {
    with_launch(kernel, launch, arguments, argument_count,
                [&](Kernel& found, const LaunchShape& shape, auto given) {
                  const float elapsed = found.run(shape, given);
                  if (milliseconds) *milliseconds = elapsed;
                });
  });
}

gw_status gw_kernel_dispose(gw_kernel kernel) { return dispose(kernel, GW_KIND_KERNEL); }
