// The fake driver's memory, arrays, surfaces and textures, and the buffers that it shares with OpenGL.
#pragma once

#include <fcntl.h>
#include <unistd.h>

#include "calls.hpp"

namespace fake {

inline bool is_writable(void* address) {
  // The kernel refuses to read into a page that is mapped read-only. The byte read is the one that was there.
  std::array<int, 2> ends{};
  require(pipe2(ends.data(), O_CLOEXEC) == 0, "a pipe can be made");
  const bool writable = write(ends[1], address, 1) == 1 && read(ends[0], address, 1) == 1;
  for (const int end : ends) close(end);
  return writable;
}

inline CUresult MemGetInfo(size_t* available, size_t* total) {
  return give(available, (*total = control.device_memory) - state.used);
}

inline CUdeviceptr allocate(size_t bytes, CUmemorytype type) {
  require(bytes > 0, "an allocation is not empty");
  const auto address = reinterpret_cast<CUdeviceptr>(std::aligned_alloc(512, (bytes + 511) / 512 * 512));
  state.memory[address] = {bytes, type, current()};
  return address;
}

/// Forgets an allocation or a registration.
inline void release(CUdeviceptr address, size_t& used) {
  before_freeing();
  require(state.memory.contains(address), "memory is freed once, by its start");
  used -= state.memory.extract(address).mapped().bytes;
}

inline CUresult MemAlloc(CUdeviceptr* address, size_t bytes) {
  unsafe_call();
  take(state.used, control.device_memory, bytes);
  return give(address, allocate(bytes, CU_MEMORYTYPE_DEVICE));
}

inline CUresult MemHostAlloc(void** host, size_t bytes, unsigned) {
  unsafe_call();
  take(state.pinned, control.pinnable_memory, bytes);
  return give(host, std::memset(reinterpret_cast<void*>(allocate(bytes, CU_MEMORYTYPE_HOST)), '?', bytes));
}

inline CUresult MemAllocManaged(CUdeviceptr* address, size_t bytes, unsigned) {
  const CUresult result = MemAlloc(address, bytes);
  state.memory.at(*address).managed = true;
  return result;
}

inline CUresult MemFree(CUdeviceptr address) {
  release(address, state.used);
  std::free(reinterpret_cast<void*>(address));
  return CUDA_SUCCESS;
}

inline CUresult MemHostUnregister(void* host) {
  release(reinterpret_cast<CUdeviceptr>(host), state.pinned);
  return CUDA_SUCCESS;
}

inline CUresult MemFreeHost(void* host) {
  MemHostUnregister(host);
  std::free(host);
  return CUDA_SUCCESS;
}

inline CUresult MemHostRegister(void* host, size_t bytes, unsigned flags) {
  unsafe_call();
  const auto address = reinterpret_cast<CUdeviceptr>(host);
  if (find_memory(address) != nullptr) return CUDA_ERROR_HOST_MEMORY_ALREADY_REGISTERED;
  if ((flags & CU_MEMHOSTREGISTER_READ_ONLY) == 0 && !is_writable(host)) return CUDA_ERROR_INVALID_VALUE;
  take(state.pinned, control.pinnable_memory, bytes);
  return give(&state.memory[address],
              {bytes, CU_MEMORYTYPE_HOST, current(), false, control.remaps_registered_memory});
}

inline CUresult MemHostGetDevicePointer(CUdeviceptr* mapped, void* host, unsigned flags) {
  require(flags == 0, "the flags of cuMemHostGetDevicePointer are 0");
  const auto address = reinterpret_cast<CUdeviceptr>(host);
  return give(mapped, address + (find_memory(address)->second.remapped ? remap_offset : 0));
}

inline CUresult PointerGetAttributes(unsigned count, CUpointer_attribute* attributes, void** values,
                                     CUdeviceptr address) {
  address &= ~remap_offset;
  const auto* found = find_memory(address);
  const auto [start, memory] = found != nullptr ? *found : std::pair<const CUdeviceptr, Memory>{};
  std::map<CUpointer_attribute, uint64_t> wide{
      {CU_POINTER_ATTRIBUTE_CONTEXT, reinterpret_cast<uint64_t>(memory.context)},
      {CU_POINTER_ATTRIBUTE_RANGE_START_ADDR, start + (memory.remapped ? remap_offset : 0)},
      {CU_POINTER_ATTRIBUTE_RANGE_SIZE, memory.bytes},
      {CU_POINTER_ATTRIBUTE_DEVICE_POINTER,
       found != nullptr ? address + (memory.remapped ? remap_offset : 0) : 0},
      {CU_POINTER_ATTRIBUTE_HOST_POINTER, memory.type == CU_MEMORYTYPE_HOST || memory.managed ? address : 0}};
  for (unsigned i = 0; i < count; ++i) {
    if (attributes[i] == CU_POINTER_ATTRIBUTE_MEMORY_TYPE)
      give(static_cast<unsigned*>(values[i]), memory.type);
    if (wide.contains(attributes[i])) give(static_cast<uint64_t*>(values[i]), wide[attributes[i]]);
  }
  return CUDA_SUCCESS;
}

inline CUresult Array3DCreate(CUarray* array, const CUDA_ARRAY3D_DESCRIPTOR* shape) {
  const std::map<int, size_t> sizes{{1, 1}, {2, 2}, {3, 4}, {8, 1}, {9, 2}, {10, 4}, {16, 2}, {32, 4}};
  const size_t texel = sizes.at(shape->Format) * shape->NumChannels;
  const size_t bytes =
      texel * shape->Width * std::max<size_t>(shape->Height, 1) * std::max<size_t>(shape->Depth, 1);
  unsafe_call();
  take(state.used, control.device_memory, bytes);
  return create(array, {*shape, texel, std::vector<char>(bytes, '?'), current()});
}

inline CUresult ArrayDestroy(CUarray array) {
  before_freeing();
  state.used -= live(array)->texels.size();
  return destroy(array);
}

inline CUresult Array3DGetDescriptor(CUDA_ARRAY3D_DESCRIPTOR* shape, CUarray array) {
  return give(shape, live(array)->shape);
}

inline CUresult MipmappedArrayCreate(CUmipmappedArray* mipmap, const CUDA_ARRAY3D_DESCRIPTOR* first,
                                     unsigned count) {
  require(first->Flags == 0, "the fake's mipmaps have no layers");
  std::vector<CUarray> levels(count);
  CUDA_ARRAY3D_DESCRIPTOR shape = *first;
  for (CUarray& level : levels) {
    Array3DCreate(&level, &shape);
    for (size_t* size : {&shape.Width, &shape.Height, &shape.Depth}) *size = *size > 1 ? *size / 2 : *size;
  }
  return create(mipmap, {levels});
}

inline CUresult MipmappedArrayGetLevel(CUarray* array, CUmipmappedArray mipmap, unsigned level) {
  return level < live(mipmap)->levels.size() ? give(array, mipmap->levels[level]) : CUDA_ERROR_INVALID_VALUE;
}

inline CUresult MipmappedArrayDestroy(CUmipmappedArray mipmap) {
  std::ranges::for_each(live(mipmap)->levels, ArrayDestroy);
  return destroy(mipmap);
}

/// A shared buffer has four bytes of the fake's own.
inline CUresult GraphicsGLRegisterBuffer(CUgraphicsResource* resource, unsigned, unsigned) {
  if (!control.shares_opengl) return CUDA_ERROR_OPERATING_SYSTEM;
  ++control.graphics_resources;
  return create(resource, {allocate(4, CU_MEMORYTYPE_DEVICE)});
}

inline CUresult GraphicsUnregisterResource(CUgraphicsResource resource) {
  require(live(resource)->thread == std::this_thread::get_id(), "OpenGL is used on its own thread");
  require(!resource->mapped, "a resource is unmapped before it is unregistered");
  before_freeing();
  state.memory.erase(resource->address);
  std::free(reinterpret_cast<void*>(resource->address));
  --control.graphics_resources;
  return destroy(resource);
}

template <bool mapped>
CUresult set_mapped(unsigned, CUgraphicsResource* resources, CUstream stream) {
  require(live(*resources)->thread == std::this_thread::get_id(), "OpenGL is used on its own thread");
  require(std::exchange((*resources)->mapped, mapped) != mapped, "maps and unmaps alternate");
  return queue(stream, {});
}

inline CUresult GraphicsResourceGetMappedPointer(CUdeviceptr* address, size_t* bytes,
                                                 CUgraphicsResource resource) {
  require(live(resource)->mapped, "a resource is mapped while it is used");
  *bytes = 4;
  return give(address, resource->address);
}

inline CUresult SurfObjectCreate(CUsurfObject* surface, const CUDA_RESOURCE_DESC* source) {
  CUarray* holder = nullptr;
  create(&holder, source->resType == CU_RESOURCE_TYPE_ARRAY ? live(source->res.array.hArray) : nullptr);
  return give(surface, reinterpret_cast<CUsurfObject>(holder));
}

inline CUresult TexObjectCreate(CUtexObject* texture, const CUDA_RESOURCE_DESC* source,
                                const CUDA_TEXTURE_DESC*, const CUDA_RESOURCE_VIEW_DESC*) {
  return SurfObjectCreate(texture, source);
}

inline CUresult SurfObjectDestroy(CUsurfObject surface) {
  unsafe_call();
  CUarray* holder = live(reinterpret_cast<CUarray*>(surface));
  require(*holder == nullptr || state.objects.contains(*holder),
          "an array outlives its surfaces and textures");
  return destroy(holder);
}

}  // namespace fake
