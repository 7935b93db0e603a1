#include "launch/kernel.hpp"

#include <cstring>

#include "launch/lookup.hpp"
#include "memory/address_map.hpp"
#include "runtime/event.hpp"
#include "services/trace.hpp"

namespace gw {
namespace {

/// The values that an attribute can be set to; none, if it is only read.
std::pair<int32_t, int32_t> settable_range(gw_kernel_attribute attribute) {
  switch (attribute) {
    case GW_KERNEL_CACHE_MODE_CA:
    case GW_KERNEL_CLUSTER_REQUIRED: return {1, 0};
    case GW_KERNEL_CARVEOUT: return {-1, 100};
    case GW_KERNEL_CLUSTER_WIDTH:
    case GW_KERNEL_CLUSTER_HEIGHT:
    case GW_KERNEL_CLUSTER_DEPTH: return {0, INT32_MAX};
    case GW_KERNEL_CLUSTER_NON_PORTABLE: return {0, 1};
    case GW_KERNEL_CLUSTER_POLICY: return {0, 2};
    case GW_KERNEL_CACHE_CONFIG: return {0, 3};
  }
  refuse("attribute {} is no gw_kernel_attribute", int32_t{attribute});
}

std::array<uint32_t, 3> limits_from(gw_attribute x, Context& context) {
  const auto limit = [&](int32_t axis) {
    return static_cast<uint32_t>(context.limit(static_cast<gw_attribute>(x + axis)));
  };
  return {limit(0), limit(1), limit(2)};
}

}  // namespace

Kernel::Kernel(std::shared_ptr<Module> owner, std::string lowered_name)
    : module(std::move(owner)),
      name(std::move(lowered_name)),
      function(find_function(*module, name)),
      info_(info()),
      largest_grid_(limits_from(GW_ATTRIBUTE_MAX_GRID_X, module->context)),
      largest_block_(limits_from(GW_ATTRIBUTE_MAX_BLOCK_X, module->context)) {}

void Kernel::allow_dynamic_shared(uint32_t bytes) {
  const uint64_t most = module->context.limit(GW_ATTRIBUTE_SHARED_MEMORY_PER_BLOCK_OPT_IN) -
                        static_cast<uint64_t>(info_.static_shared_bytes);
  if (bytes > most)
    refuse("bytes {} is above the {} of dynamic shared memory that kernel {} can have", bytes, most, name);
  module->context.device.allow_dynamic_shared(function, bytes);
}

int32_t Kernel::attribute(gw_kernel_attribute attribute) const {
  settable_range(attribute);
  if (attribute == GW_KERNEL_CACHE_CONFIG) refuse("attribute {} can only be set", int32_t{attribute});
  return module->context.device.function_attribute(function, attribute);
}

void Kernel::set_attribute(gw_kernel_attribute attribute, int32_t value) {
  const auto [least, most] = settable_range(attribute);
  if (least > most) refuse("attribute {} can only be read", int32_t{attribute});
  if (value < least || value > most) refuse("value is {}, not from {} to {}", value, least, most);
  module->context.device.set_function_attribute(function, attribute, value);
}

int32_t Kernel::occupancy(uint32_t threads, uint64_t shared_bytes, uint32_t flags) const {
  if (threads == 0) refuse("block_threads is 0");
  if (std::cmp_greater(threads, info_.max_threads_per_block) || !allows_shared(shared_bytes)) return 0;
  return module->context.device.occupancy(function, threads, static_cast<uint32_t>(shared_bytes), flags);
}

bool Kernel::allows_shared(uint64_t bytes) const {
  // The allowance belongs to the function, so another handle may have raised it.
  return std::cmp_less_equal(bytes, info_.max_dynamic_shared_bytes) ||
         std::cmp_less_equal(bytes, info().max_dynamic_shared_bytes);
}

std::vector<Argument> Kernel::unpack(const void* const* addresses) const {
  if (!info_.parameter_sizes) {
    fail(GW_ERROR_NOT_SUPPORTED, CudaResult::not_supported,
         "arguments: kernel {} does not tell its parameters' sizes; that needs PTX or driver 12.4", name);
  }
  std::vector<Argument> arguments;
  for (const uint32_t size : *info_.parameter_sizes) {
    const void* value = addresses ? addresses[arguments.size()] : nullptr;
    Argument& argument = arguments.emplace_back(GW_ARGUMENT_BYTES, size, address_of(value));
    if (!value || size != sizeof(uint64_t)) continue;
    // A pointer into Gangway's memory is passed as one, so that the memory is stamped and kept.
    uint64_t pointer = 0;
    std::memcpy(&pointer, value, size);
    const size_t position = arguments.size() - 1;
    const auto& kinds = info_.parameter_kinds;
    const auto found = address_map::find(pointer);
    if ((found.slice || found.disposed) && (kinds.empty() || kinds[position] != ParameterKind::floating))
      argument = {GW_ARGUMENT_POINTER, size, pointer};
  }
  return arguments;
}

void Kernel::launch(const LaunchShape& shape, std::span<Argument> given, Stream* chosen) {
  Context& context = module->context;
  if (chosen) context.require_same(chosen->context, "stream");
  Stream& stream = context.or_default(chosen);
  check(shape);
  Arguments arguments(context, name, info_, given);
  arguments.submit(*module, stream,
                   [&](std::span<void*> addresses, Raw raw) { queue(shape, addresses, raw); });
}

float Kernel::run(const LaunchShape& shape, std::span<Argument> given) {
  Context& context = module->context;
  Stream& stream = *context.default_stream();
  check(shape);
  Arguments arguments(context, name, info_, given);
  const auto start = make_resource<Event>(context, 0U);
  const auto end = make_resource<Event>(context, 0U);

  context.wait();
  arguments.submit(*module, stream, [&](std::span<void*> addresses, Raw raw) {
    context.device.record(start->raw(), raw);
    queue(shape, addresses, raw);
  });
  end->record(stream);
  context.wait();
  return start->milliseconds_until(*end);
}

void Kernel::check(const LaunchShape& shape) const {
  module->context.device.check_alive();
  const auto check_axes = [](const char* what, const auto& sizes, const auto& most) {
    for (size_t axis = 0; axis < 3; ++axis) {
      if (sizes[axis] == 0 || sizes[axis] > most[axis])
        refuse("{}_{} is {}, not 1 to {}", what, "xyz"[axis], sizes[axis], most[axis]);
    }
  };
  check_axes("grid", shape.grid, largest_grid_);
  check_axes("block", shape.block, largest_block_);

  const uint32_t threads = shape.block[0] * shape.block[1] * shape.block[2];
  if (std::cmp_greater(threads, info_.max_threads_per_block)) {
    refuse("block has {} threads, but kernel {} can have {}", threads, name, info_.max_threads_per_block);
  }
  if (!allows_shared(shape.shared_bytes)) {
    refuse("shared_bytes is {}, but kernel {} is allowed {}", shape.shared_bytes, name,
           info().max_dynamic_shared_bytes);
  }
}

void Kernel::queue(LaunchShape shape, std::span<void*> addresses, Raw stream) const {
  const Trace trace("launch", [&] { return named(name.c_str()); });
  Device& device = module->context.device;
  if (device.traits.memory_is_ram) shape.regions = address_map::regions();
  device.launch(function, shape, addresses, stream);
}

}  // namespace gw
