#include "launch/arguments.hpp"

#include "memory/address_map.hpp"
#include "memory/surface.hpp"
#include "memory/texture.hpp"

namespace gw {
namespace {

Access access_of(const Argument& argument) {
  const bool reads = argument.kind == GW_ARGUMENT_READ_ONLY_OBJECT || argument.object_kind == GW_KIND_TEXTURE;
  return reads ? Access::read : Access::write;
}

Resident* resident_of(const Argument& argument) {
  return argument.object_kind == GW_KIND_RESIDENT ? static_cast<Resident*>(argument.object.get()) : nullptr;
}

}  // namespace

Arguments::Arguments(Context& context, const std::string& kernel, const FunctionInfo& info,
                     std::span<Argument> given)
    : context_(context), kernel_(kernel), given_(given) {
  const auto& sizes = info.parameter_sizes;
  if (sizes && sizes->size() != given.size()) {
    fail(GW_ERROR_INVALID_ARGUMENT,
         "kernel {} takes {} arguments, but argument_count is {}: argument {} is {}", kernel, sizes->size(),
         given.size(), std::min(sizes->size(), given.size()),
         given.size() < sizes->size() ? "missing" : "one too many");
  }
  for (size_t position = 0; position < given.size(); ++position) {
    bind(position, Parameter(kernel, info, position));
    uint64_t& value = given[position].value;
    addresses_.add(given[position].kind == GW_ARGUMENT_BYTES ? pointer_to<void>(value) : &value);
  }
}

inline void Arguments::bind(size_t position, const Parameter& parameter) {
  Argument& argument = given_[position];
  switch (argument.kind) {
    case GW_ARGUMENT_OBJECT:
    case GW_ARGUMENT_READ_ONLY_OBJECT: parameter.require_address(); return bind_object(position);
    case GW_ARGUMENT_SIGNED:
    case GW_ARGUMENT_UNSIGNED:
    case GW_ARGUMENT_FLOAT:
      argument.value = parameter.bits_for(argument.kind, argument.size, argument.value);
      return;
    case GW_ARGUMENT_POINTER: parameter.require_address(); return bind_pointer(position);
    case GW_ARGUMENT_BITS:
      if (argument.size == 0 || argument.size > sizeof(uint64_t)) {
        refuse_argument(position, std::format("size is {}, not 1 to 8", argument.size));
      }
      return parameter.require_size(argument.size);
    case GW_ARGUMENT_BYTES:
      if (argument.value == 0) refuse_argument(position, "value is a null address");
      return parameter.require_size(argument.size);
    case GW_ARGUMENT_ADDRESSES: refuse_argument(position, "an array of addresses must be the only argument");
  }
  refuse_argument(position, std::format("kind {} is no gw_argument_kind", int32_t{argument.kind}));
}

// A host address of pinned memory becomes the one that kernels use, which may differ.
void Arguments::bind_pointer(size_t position) {
  Argument& argument = given_[position];
  const uint64_t address = argument.value;
  auto found = address_map::find(address);
  if (found.disposed) {
    fail(GW_ERROR_INVALID_HANDLE, "argument {} of kernel {}: {:#x} points into memory that was disposed",
         position, kernel_, address);
  }
  if (found.slice) {
    use(position, *found.slice.block);
    argument.value = found.slice.pointer(GW_SIDE_DEVICE);
    argument.object = std::move(found.slice.block);
  } else if (context_.device.traits.remaps_locked_memory) {
    if (const auto known = context_.device.find_memory(address))
      argument.value = known->mapped + known->offset_of(address);
  }
}

void Arguments::bind_object(size_t position) {
  Argument& argument = given_[position];
  const auto bind_raw = [&](auto& typed) {
    argument.value = typed.raw();
    use(position, typed);
  };
  switch (argument.object_kind) {
    case GW_KIND_BUFFER: {
      const auto& buffer = static_cast<Buffer&>(*argument.object);
      // First, since only locking its pages may show that they are read-only.
      argument.value = buffer.slice.pointer(GW_SIDE_DEVICE);
      if (buffer.read_only() && argument.kind == GW_ARGUMENT_OBJECT) {
        refuse_argument(position, "the buffer is read-only, so it must be passed as read-only");
      }
      if (buffer.slice) use(position, *buffer.slice.block);
      return;
    }
    case GW_KIND_RESIDENT: {
      Resident* resident = resident_of(argument);
      if (&resident->context != &context_)
        refuse_argument(position, std::format("it is of device {}", resident->context.ordinal()));
      residents_.try_emplace(resident);
      return;
    }
    case GW_KIND_SURFACE: return bind_raw(static_cast<Surface&>(*argument.object));
    case GW_KIND_TEXTURE: return bind_raw(static_cast<Texture&>(*argument.object));
    default:
      fail(GW_ERROR_INVALID_HANDLE,
           "argument {} of kernel {}: a kernel takes a buffer, resident, surface or texture handle{}",
           position, kernel_,
           argument.object_kind == GW_KIND_ARRAY ? "; make a surface or texture of the array" : "");
  }
}

void Arguments::bind_residents(Stream& stream) {
  for (auto& [resident, lock] : residents_) lock = resident->lock();
  for (Argument& argument : given_) {
    Resident* resident = resident_of(argument);
    if (!resident) continue;
    const Slice slice = resident->prepare_device(residents_.at(resident), &stream);
    argument.value = slice.pointer(GW_SIDE_DEVICE);
    if (slice) uses_.add(slice.block.get(), access_of(argument), true, resident);
  }
}

void Arguments::note_writes(Stream& stream) {
  for (const Argument& argument : given_) {
    Resident* resident = resident_of(argument);
    if (resident && access_of(argument) == Access::write)
      resident->device_written(residents_.at(resident), &stream);
  }
}

void Arguments::use(size_t position, Resource& resource) {
  if (&resource.context != &context_) {
    const auto* block = dynamic_cast<Block*>(&resource);
    if (!block || (block->memory() != GW_MEMORY_PINNED && !context_.peers.reaches(resource.context))) {
      refuse_argument(position, std::format("it is of device {}{}", resource.context.ordinal(),
                                            block ? ", to which peer access is not enabled" : ""));
    }
  }
  uses_.add(&resource, access_of(given_[position]));
}

void Arguments::refuse_argument(size_t position, const std::string& why) const {
  fail(GW_ERROR_INVALID_ARGUMENT, "argument {} of kernel {}: {}", position, kernel_, why);
}

}  // namespace gw
