#include "launch/kernel.hpp"

#include "runtime/event.hpp"
#include "services/trace.hpp"

namespace gw {
namespace {

Raw find_function(const Module& module, const std::string& name) {
  const Raw function = module.context.device.find_function(module.raw(), name);
  if (function != 0) return function;
  fail(GW_ERROR_NOT_FOUND, CudaResult::not_found,
       "name: the module has no kernel \"{}\"; one that is not extern \"C\" goes by its lowered name", name);
}

}  // namespace

Kernel::Kernel(std::shared_ptr<Module> owner, std::string lowered_name)
    : module(std::move(owner)),
      name(std::move(lowered_name)),
      function(find_function(*module, name)),
      info_(info()) {}

void Kernel::allow_dynamic_shared(uint32_t bytes) {
  const uint64_t most = module->context.limit(GW_ATTRIBUTE_SHARED_MEMORY_PER_BLOCK_OPT_IN) -
                        static_cast<uint64_t>(info_.static_shared_bytes);
  if (bytes > most)
    refuse("bytes {} is above the {} of dynamic shared memory that kernel {} can have", bytes, most, name);
  module->context.device.allow_dynamic_shared(function, bytes);
}

void Kernel::launch(const LaunchShape& shape, std::span<const Argument> given, Stream* chosen) {
  Context& context = module->context;
  if (chosen) context.require_same(chosen->context, "stream");
  Stream& stream = context.or_default(chosen);
  check(shape);
  Arguments arguments(context, name, info_, given);
  arguments.submit(*module, stream,
                   [&](std::span<void*> addresses, Raw raw) { queue(shape, addresses, raw); });
}

float Kernel::run(const LaunchShape& shape, std::span<const Argument> given) {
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
  Context& context = module->context;
  context.device.check_alive();
  const auto check_axes = [&](const char* what, const std::array<uint32_t, 3>& sizes, gw_attribute first) {
    for (int32_t axis = 0; axis < 3; ++axis) {
      const uint32_t size = sizes[static_cast<size_t>(axis)];
      const uint64_t most = context.limit(static_cast<gw_attribute>(first + axis));
      if (size == 0 || size > most) refuse("{}_{} is {}, not 1 to {}", what, "xyz"[axis], size, most);
    }
  };
  check_axes("grid", shape.grid, GW_ATTRIBUTE_MAX_GRID_X);
  check_axes("block", shape.block, GW_ATTRIBUTE_MAX_BLOCK_X);

  const uint32_t threads = shape.block[0] * shape.block[1] * shape.block[2];
  if (std::cmp_greater(threads, info_.max_threads_per_block)) {
    refuse("block has {} threads, but kernel {} can have {}", threads, name, info_.max_threads_per_block);
  }
  // The allowance belongs to the function, so another handle may have raised it.
  if (std::cmp_greater(shape.shared_bytes, info_.max_dynamic_shared_bytes) &&
      std::cmp_greater(shape.shared_bytes, info().max_dynamic_shared_bytes)) {
    refuse("shared_bytes is {}, but kernel {} is allowed {}", shape.shared_bytes, name,
           info().max_dynamic_shared_bytes);
  }
}

void Kernel::queue(const LaunchShape& shape, std::span<void*> addresses, Raw stream) const {
  const Trace trace("launch", Trace::active() ? named(name.c_str()) : "");
  module->context.device.launch(function, shape, addresses, stream);
}

}  // namespace gw
