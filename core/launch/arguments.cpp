#include "launch/arguments.hpp"

#include "memory/address_map.hpp"
#include "memory/surface.hpp"
#include "memory/texture.hpp"

namespace gw {

Arguments::Arguments(Context& context, const std::string& kernel, const FunctionInfo& info,
                     std::span<const Argument> given)
    : context_(context), kernel_(kernel), given_(given) {
  const auto& sizes = info.parameter_sizes;
  if (sizes && sizes->size() != given.size()) {
    fail(GW_ERROR_INVALID_ARGUMENT,
         "kernel {} takes {} arguments, but argument_count is {}: argument {} is {}", kernel, sizes->size(),
         given.size(), std::min(sizes->size(), given.size()),
         given.size() < sizes->size() ? "missing" : "one too many");
  }
  bound_.reserve(given.size());
  addresses_.reserve(given.size());
  uses_.reserve(given.size() + 1);
  for (size_t position = 0; position < given.size(); ++position) {
    bound_.push_back(bind(position, Parameter(kernel, info, position)));
    const bool by_address = given[position].kind == GW_ARGUMENT_BYTES;
    addresses_.push_back(by_address ? pointer_to<void>(given[position].value) : &bound_.back().value);
  }
}

Arguments::Locks Arguments::lock_residents() {
  // In the order of their addresses, so that two launches cannot wait for each other.
  Locks locks(&arena_);
  for (const Bound& bound : bound_) {
    if (bound.resident) locks.try_emplace(bound.resident);
  }
  for (auto& [resident, lock] : locks) lock = resident->lock();
  return locks;
}

void Arguments::prepare(const Locks& locks, Stream& stream) {
  for (size_t position = 0; position < bound_.size(); ++position) {
    Bound& bound = bound_[position];
    if (bound.resident) {
      Slice slice = bound.resident->prepare_device(locks.at(bound.resident), &stream);
      bound.value = slice.pointer(GW_SIDE_DEVICE);
      bound.resource = std::move(slice.block);
    }
    if (bound.resource)
      uses_.push_back({bound.resource.get(), access(position), bound.resident != nullptr, bound.resident});
  }
}

void Arguments::note_writes(const Locks& locks, Stream& stream) {
  for (size_t position = 0; position < bound_.size(); ++position) {
    Resident* resident = bound_[position].resident;
    if (resident && access(position) == Access::write) resident->device_written(locks.at(resident), &stream);
  }
}

Access Arguments::access(size_t position) const {
  const Argument& argument = given_[position];
  const bool reads = argument.kind == GW_ARGUMENT_READ_ONLY_OBJECT || argument.object_kind == GW_KIND_TEXTURE;
  return reads ? Access::read : Access::write;
}

Arguments::Bound Arguments::bind(size_t position, const Parameter& parameter) const {
  const Argument& argument = given_[position];
  switch (argument.kind) {
    case GW_ARGUMENT_OBJECT:
    case GW_ARGUMENT_READ_ONLY_OBJECT: parameter.require_address(); return bind_object(position);
    case GW_ARGUMENT_SIGNED:
    case GW_ARGUMENT_UNSIGNED:
    case GW_ARGUMENT_FLOAT: return {parameter.convert(argument.kind, argument.size, argument.value)};
    case GW_ARGUMENT_POINTER: parameter.require_address(); return bind_pointer(position);
    case GW_ARGUMENT_BITS:
      if (argument.size == 0 || argument.size > sizeof(uint64_t)) {
        refuse_argument(position, std::format("size is {}, not 1 to 8", argument.size));
      }
      parameter.require_size(argument.size);
      return {argument.value};
    case GW_ARGUMENT_BYTES:
      if (argument.value == 0) refuse_argument(position, "value is a null address");
      parameter.require_size(argument.size);
      return {};
    case GW_ARGUMENT_ADDRESSES: refuse_argument(position, "an array of addresses must be the only argument");
  }
  refuse_argument(position, std::format("kind {} is no gw_argument_kind", int32_t{argument.kind}));
}

// A host address of pinned memory becomes the one that kernels use, which may differ.
Arguments::Bound Arguments::bind_pointer(size_t position) const {
  const uint64_t address = given_[position].value;
  auto found = address_map::find(address);
  if (found.disposed) {
    fail(GW_ERROR_INVALID_HANDLE, "argument {} of kernel {}: {:#x} points into memory that was disposed",
         position, kernel_, address);
  }
  if (found.slice) {
    require_reachable(position, *found.slice.block);
    return {found.slice.pointer(GW_SIDE_DEVICE), std::move(found.slice.block)};
  }
  const auto known =
      context_.device.traits.remaps_locked_memory ? context_.device.find_memory(address) : std::nullopt;
  return {known ? known->mapped + known->offset_of(address) : address};
}

Arguments::Bound Arguments::bind_object(size_t position) const {
  const Argument& argument = given_[position];
  Bound bound;
  const auto bind_raw = [&]<class T>(std::shared_ptr<T> typed) { bound = {typed->raw(), std::move(typed)}; };
  switch (argument.object_kind) {
    case GW_KIND_BUFFER: {
      const auto& buffer = static_cast<Buffer&>(*argument.object);
      // First, since only locking its pages may show that they are read-only.
      bound = {buffer.slice.pointer(GW_SIDE_DEVICE), buffer.slice.block};
      if (buffer.read_only() && argument.kind == GW_ARGUMENT_OBJECT) {
        refuse_argument(position, "the buffer is read-only, so it must be passed as read-only");
      }
      break;
    }
    case GW_KIND_RESIDENT:
      bound.resident = static_cast<Resident*>(argument.object.get());
      if (&bound.resident->context != &context_) {
        refuse_argument(position, std::format("it is of device {}", bound.resident->context.ordinal()));
      }
      break;
    case GW_KIND_SURFACE: bind_raw(std::static_pointer_cast<Surface>(argument.object)); break;
    case GW_KIND_TEXTURE: bind_raw(std::static_pointer_cast<Texture>(argument.object)); break;
    default:
      fail(GW_ERROR_INVALID_HANDLE,
           "argument {} of kernel {}: a kernel takes a buffer, resident, surface or texture handle{}",
           position, kernel_,
           argument.object_kind == GW_KIND_ARRAY ? "; make a surface or texture of the array" : "");
  }
  if (bound.resource) require_reachable(position, *bound.resource);
  return bound;
}

void Arguments::require_reachable(size_t position, Resource& resource) const {
  if (&resource.context == &context_) return;
  const auto* block = dynamic_cast<Block*>(&resource);
  if (block && (block->memory() == GW_MEMORY_PINNED || context_.peers.reaches(resource.context))) return;
  refuse_argument(position, std::format("it is of device {}{}", resource.context.ordinal(),
                                        block ? ", to which peer access is not enabled" : ""));
}

void Arguments::refuse_argument(size_t position, const std::string& why) const {
  fail(GW_ERROR_INVALID_ARGUMENT, "argument {} of kernel {}: {}", position, kernel_, why);
}

}  // namespace gw
