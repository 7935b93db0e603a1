// The memory, arrays, surfaces and textures of a GPU.
#include <cstring>

#include "cuda/cuda_device.hpp"
#include "platform/pages.hpp"
#include "services/parallel.hpp"
#include "support/arithmetic.hpp"

namespace gw::cuda {
namespace {

CUDA_RESOURCE_DESC describe_source(const TextureSource& source) {
  CUDA_RESOURCE_DESC resource{};
  const ArrayShape& shape = source.shape;
  const auto format = static_cast<CUarray_format>(shape.format);
  if (source.array != 0) {
    resource.resType = CU_RESOURCE_TYPE_ARRAY;
    resource.res.array.hArray = as<CUarray>(source.array);
  } else if (source.mipmap != 0) {
    resource.resType = CU_RESOURCE_TYPE_MIPMAPPED_ARRAY;
    resource.res.mipmap.hMipmappedArray = as<CUmipmappedArray>(source.mipmap);
  } else if (shape.height == 0) {
    resource.resType = CU_RESOURCE_TYPE_LINEAR;
    resource.res.linear = {source.address, format, shape.channels, shape.extent().width};
  } else {
    resource.resType = CU_RESOURCE_TYPE_PITCH2D;
    resource.res.pitch2D = {source.address, format, shape.channels, shape.width, shape.height, source.pitch};
  }
  return resource;
}

CUDA_RESOURCE_VIEW_DESC describe_view(const TextureView& view, const ArrayShape& shape) {
  const uint64_t block = view.compressed() ? 4 : 1;
  // Of a layered cubemap, the driver counts the start in faces but the length in whole cubes.
  const auto first_slice = static_cast<uint32_t>(view.first_layer * shape.faces());
  return {.format = static_cast<CUresourceViewFormat>(view.explicit_format(shape)),
          .width = shape.width * block,
          .height = shape.height * block,
          .depth = shape.depth,
          .firstMipmapLevel = view.first_level,
          .lastMipmapLevel = view.first_level + view.level_count - 1,
          .firstLayer = first_slice,
          .lastLayer = first_slice + view.layer_count - 1};
}

CUDA_ARRAY3D_DESCRIPTOR describe_shape(const ArrayShape& shape) {
  return {shape.width,    shape.height, shape.depth, static_cast<CUarray_format>(shape.format),
          shape.channels, shape.flags};
}

/// The driver would fault new pages in on one thread, which is most of what pinning costs.
void touch_pages(std::byte* pages, uint64_t bytes) {
  for_each_share(bytes, [&](uint64_t offset, uint64_t length) {
    for (uint64_t at = 0; at < length; at += page_size) pages[offset + at] = std::byte{0};
  });
}

/// Systems that cap pinned memory say so in several ways.
bool means_no_more_pinning(CudaResult result) {
  constexpr std::array refusals{CUDA_ERROR_INVALID_VALUE, CUDA_ERROR_OPERATING_SYSTEM,
                                CUDA_ERROR_NOT_PERMITTED, CUDA_ERROR_NOT_SUPPORTED};
  return std::ranges::count(refusals, static_cast<CUresult>(result)) > 0;
}

}  // namespace

uint64_t CudaDevice::free_memory() {
  size_t available = 0;
  size_t total = 0;
  call(driver_.MemGetInfo, &available, &total);
  return available;
}

uint64_t CudaDevice::allocate(uint64_t bytes) {
  CUdeviceptr address = 0;
  call(driver_.MemAlloc, &address, bytes);
  return address;
}

void CudaDevice::free(Range memory) noexcept { call_quietly(driver_.MemFree, CUdeviceptr{memory.address}); }

KnownMemory CudaDevice::allocate_pinned(uint64_t bytes) {
  // Programs hand kernels the host address of pinned memory. Where locking pages would give them another
  // one, only the driver's own allocation keeps that working; elsewhere it is ten times slower.
  void* host = nullptr;
  try {
    if (traits.remaps_locked_memory) {
      call(driver_.MemHostAlloc, &host, bytes,
           unsigned{CU_MEMHOSTALLOC_PORTABLE | CU_MEMHOSTALLOC_DEVICEMAP});
      std::memset(host, 0, bytes);
      return {GW_MEMORY_PINNED, {address_of(host), bytes}, address_of(host)};
    }
    host = map_pages(bytes);
    const OnFailure unmap([&] { unmap_pages(static_cast<std::byte*>(host), bytes); });
    touch_pages(static_cast<std::byte*>(host), bytes);
    const Range range{address_of(host), bytes};
    return {GW_MEMORY_PINNED, range, register_pages(range, 0)};
  } catch (const Error& error) {
    if (!means_no_more_pinning(error.result())) throw;
    fail(GW_ERROR_OUT_OF_MEMORY, CudaResult::out_of_memory, "the system pins no more memory: {}",
         error.what());
  }
}

void CudaDevice::free_pinned(Range memory) noexcept {
  if (traits.remaps_locked_memory) return free_foreign_pinned(memory.address);
  if (unlock(memory.address)) unmap_pages(pointer_to(memory.address), memory.length);
}

void CudaDevice::free_foreign_pinned(uint64_t address) noexcept {
  call_quietly(driver_.MemFreeHost, pointer_to<void>(address));
}

Mapping CudaDevice::lock(Range memory) {
  try {
    return {register_pages(memory, 0)};
  } catch (const Error& error) {
    // This is all that the driver says of pages that are mapped read-only.
    if (error.result() != CudaResult::invalid_value) throw;
    return {register_pages(memory, CU_MEMHOSTREGISTER_READ_ONLY), true};
  }
}

uint64_t CudaDevice::register_pages(Range memory, unsigned flags) {
  void* host = pointer_to<void>(memory.address);
  call(driver_.MemHostRegister, host, memory.length,
       flags | CU_MEMHOSTREGISTER_PORTABLE | CU_MEMHOSTREGISTER_DEVICEMAP);
  const OnFailure undo([&] { unlock(memory.address); });
  CUdeviceptr mapped = 0;
  call(driver_.MemHostGetDevicePointer, &mapped, host, 0U);
  return mapped;
}

bool CudaDevice::unlock(uint64_t address) noexcept {
  return attempt([&] { call(driver_.MemHostUnregister, pointer_to<void>(address)); });
}

std::optional<KnownMemory> CudaDevice::find_memory(uint64_t address) {
  CUcontext owner = nullptr;
  unsigned type = 0;
  CUdeviceptr start = 0;
  size_t length = 0;
  CUdeviceptr mapped = 0;
  void* host = nullptr;
  std::array attributes{CU_POINTER_ATTRIBUTE_MEMORY_TYPE,      CU_POINTER_ATTRIBUTE_CONTEXT,
                        CU_POINTER_ATTRIBUTE_RANGE_START_ADDR, CU_POINTER_ATTRIBUTE_RANGE_SIZE,
                        CU_POINTER_ATTRIBUTE_DEVICE_POINTER,   CU_POINTER_ATTRIBUTE_HOST_POINTER};
  std::array<void*, attributes.size()> values{&type, &owner, &start, &length, &mapped, &host};
  // Most addresses are ordinary memory's, and the type alone is quicker to tell.
  for (const unsigned count : {1U, unsigned{attributes.size()}}) {
    call(driver_.PointerGetAttributes, count, attributes.data(), values.data(), CUdeviceptr{address});
    if (type == 0) return std::nullopt;
  }

  if (type == CU_MEMORYTYPE_HOST) {
    // The range is given by either of the memory's two addresses.
    const uint64_t offset = (address - start < length ? address : mapped) - start;
    return KnownMemory{GW_MEMORY_PINNED, {address_of(host) - offset, length}, mapped - offset};
  }
  // Memory from a pool or a mapping belongs to no context.
  if (owner && owner != primary()) {
    fail(GW_ERROR_INVALID_ARGUMENT, CudaResult::invalid_context,
         "address {:#x} is of a private context or another device; Gangway uses device {}'s primary context",
         address, identity.ordinal);
  }
  return KnownMemory{GW_MEMORY_DEVICE, {start, length}, start, host != nullptr};
}

Raw CudaDevice::create_array(const ArrayShape& shape) {
  const CUDA_ARRAY3D_DESCRIPTOR descriptor = describe_shape(shape);
  CUarray array = nullptr;
  const Visit visit(*this);
  call(driver_.Array3DCreate, &array, &descriptor);
  copy_kernels_.add(address_of(array), shape);
  return address_of(array);
}

void CudaDevice::destroy_array(Raw array) noexcept {
  attempt([&] {
    check_alive();
    const Visit visit(*this);
    copy_kernels_.remove(array);
    call(driver_.ArrayDestroy, as<CUarray>(array));
  });
}

ArrayShape CudaDevice::describe_array(Raw array) {
  CUDA_ARRAY3D_DESCRIPTOR found{};
  call(driver_.Array3DGetDescriptor, &found, as<CUarray>(array));
  return {found.Width,       found.Height, found.Depth, static_cast<gw_format>(found.Format),
          found.NumChannels, found.Flags};
}

Raw CudaDevice::create_mipmap(const ArrayShape& shape, uint32_t levels) {
  const CUDA_ARRAY3D_DESCRIPTOR descriptor = describe_shape(shape);
  CUmipmappedArray mipmap = nullptr;
  call(driver_.MipmappedArrayCreate, &mipmap, &descriptor, levels);
  return address_of(mipmap);
}

Raw CudaDevice::mipmap_level(Raw mipmap, uint32_t level) {
  CUarray array = nullptr;
  const CUresult result =
      try_call(driver_.MipmappedArrayGetLevel, &array, as<CUmipmappedArray>(mipmap), level);
  if (result == CUDA_ERROR_INVALID_VALUE && level > 0) return 0;
  check(result, driver_.MipmappedArrayGetLevel.name);
  return address_of(array);
}

Raw CudaDevice::create_surface(Raw array) {
  const CUDA_RESOURCE_DESC resource = describe_source({.array = array});
  CUsurfObject surface = 0;
  call(driver_.SurfObjectCreate, &surface, &resource);
  return surface;
}

Raw CudaDevice::create_texture(const TextureSource& source, const Sampler& sampler) {
  const CUDA_RESOURCE_DESC resource = describe_source(source);
  CUDA_TEXTURE_DESC reading{};
  std::ranges::transform(sampler.address, reading.addressMode,
                         [](auto mode) { return static_cast<CUaddress_mode>(mode); });
  reading.filterMode = static_cast<CUfilter_mode>(sampler.filter);
  reading.flags = sampler.flags;
  reading.maxAnisotropy = sampler.max_anisotropy;
  std::ranges::copy(sampler.border, reading.borderColor);
  reading.mipmapFilterMode = static_cast<CUfilter_mode>(sampler.level_filter);
  reading.mipmapLevelBias = sampler.level_bias;
  reading.minMipmapLevelClamp = sampler.min_level;
  reading.maxMipmapLevelClamp = sampler.max_level;
  const CUDA_RESOURCE_VIEW_DESC view = describe_view(source.view.value_or(TextureView{}), source.shape);
  CUtexObject texture = 0;
  call(driver_.TexObjectCreate, &texture, &resource, &reading, source.view ? &view : nullptr);
  return texture;
}

}  // namespace gw::cuda
