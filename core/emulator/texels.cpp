#include "emulator/texels.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <mutex>
#include <vector>

#include "emulator/emulator.hpp"
#include "platform/pages.hpp"

namespace gw::emulator {
namespace {

using gangway_abi::Boundary;
using gangway_abi::Geometry;
using gangway_abi::Surface;
using gangway_abi::Texel;

struct Texture {
  Surface memory;
  gw_format format;
  uint32_t channels;
  Sampler sampler;
};

/// Handles are indices, so that a kernel can check one with no lock. A free slot is all zeros.
template <class T>
class Table {
 public:
  uint64_t add(const T& value) {
    const std::lock_guard lock(mutex_);
    if (free_.empty()) {
      if (used_ + 1 == gangway_abi::handle_limit)
        fail(GW_ERROR_OUT_OF_MEMORY, CudaResult::out_of_memory, "{} surfaces or textures exist already",
             used_);
      free_.reserve(std::bit_ceil(used_ + 1));
      free_.push_back(++used_);
    }
    const uint32_t handle = free_.back();
    free_.pop_back();
    slots_[handle] = value;
    return handle;
  }

  void remove(uint64_t handle) noexcept {
    const std::lock_guard lock(mutex_);
    slots_[handle] = {};
    free_.push_back(static_cast<uint32_t>(handle));
  }

  const T& operator[](uint64_t handle) const {
    return slots_[handle < gangway_abi::handle_limit ? handle : 0];
  }

  static Table& instance() {
    static Table& table = *new Table;
    return table;
  }

 private:
  Table() : slots_(reinterpret_cast<T*>(map_pages(sizeof(T) * gangway_abi::handle_limit))) {
    if (!slots_) throw std::bad_alloc();
  }

  T* slots_;
  std::mutex mutex_;
  std::vector<uint32_t> free_;
  uint32_t used_ = 0;
};

Geometry geometry_of(const ArrayShape& shape) {
  if (shape.flags & (GW_ARRAY_LAYERED | GW_ARRAY_CUBEMAP))
    return shape.height ? Geometry::layered2 : Geometry::layered1;
  return shape.depth ? Geometry::d3 : shape.height ? Geometry::d2 : Geometry::d1;
}

Surface describe(const Texels& texels) {
  const Extent extent = texels.shape.extent();
  return {reinterpret_cast<unsigned char*>(texels.data),
          texels.pitch,
          texels.pitch * extent.height,
          static_cast<int>(extent.width),
          static_cast<int>(extent.height),
          static_cast<int>(extent.depth),
          geometry_of(texels.shape)};
}

}  // namespace

uint64_t create_surface(const Texels& texels) { return Table<Surface>::instance().add(describe(texels)); }
void destroy_surface(uint64_t surface) noexcept { Table<Surface>::instance().remove(surface); }

uint64_t create_texture(const Texels& texels, const Sampler& sampler) {
  return Table<Texture>::instance().add(
      {describe(texels), texels.shape.format, texels.shape.channels, sampler});
}
void destroy_texture(uint64_t texture) noexcept { Table<Texture>::instance().remove(texture); }

const Surface* surface_table() { return &Table<Surface>::instance()[0]; }

void* locate_texel(const gangway_abi::SurfaceAccess& access, Fault& fault) {
  const Surface& surface = Table<Surface>::instance()[access.surface];
  auto [handle, geometry, boundary, size, x, y, z] = access;
  const auto refuse = [&](CudaResult result, std::string_view why) {
    fault = {result, std::format("a surface access of {} bytes at ({}, {}, {}) {}", size, x, y, z, why)};
    return nullptr;
  };
  if (!surface.data)
    return refuse(CudaResult::illegal_address, std::format("names no surface: {:#x}", handle));
  if (x % size != 0) return refuse(CudaResult::misaligned_address, "is misaligned: x counts bytes");
  if (boundary == Boundary::clamp && surface.row_bytes >= size) {
    x = std::clamp(x, 0, surface.row_bytes / size * size - size);
    y = std::clamp(y, 0, surface.rows - 1);
    z = std::clamp(z, 0, surface.slices - 1);
  }
  if (x >= 0 && x <= surface.row_bytes - size && y >= 0 && y < surface.rows && z >= 0 && z < surface.slices)
    return surface.data + z * surface.slice_pitch + y * surface.pitch + x;
  if (boundary != Boundary::trap) return nullptr;
  return refuse(CudaResult::illegal_address, std::format("is outside its {} bytes x {} x {}",
                                                         surface.row_bytes, surface.rows, surface.slices));
}

Texel sample_texture(const gangway_abi::TextureRead&, Fault& fault) {
  fault = {CudaResult::not_supported, "the host device does not read textures"};
  return {};
}

}  // namespace gw::emulator
