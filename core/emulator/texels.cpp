#include "emulator/texels.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <memory>
#include <mutex>
#include <new>
#include <tuple>
#include <vector>

#include "emulator/emulator.hpp"
#include "emulator/sampling.hpp"

namespace gw::emulator {
namespace {

using gangway_abi::Boundary;
using gangway_abi::Geometry;
using gangway_abi::Surface;
using gangway_abi::Texel;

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

  template <class Predicate>
  T find(Predicate predicate) {
    const std::lock_guard lock(mutex_);
    const T* found = std::find_if(slots_, slots_ + used_ + 1, predicate);
    return found > slots_ + used_ ? T{} : *found;
  }

  static Table& instance() {
    static Table& table = *new Table;
    return table;
  }

 private:
  // From calloc, whose untouched pages cost nothing, and which a leak checker searches for pointers.
  Table() : slots_(static_cast<T*>(std::calloc(gangway_abi::handle_limit, sizeof(T)))) {
    if (!slots_) throw std::bad_alloc();
  }

  T* slots_;
  std::mutex mutex_;
  std::vector<uint32_t> free_;
  uint32_t used_ = 0;
};

using Textures = Table<const Texture*>;

Geometry geometry_of(const Texels& texels) {
  const ArrayShape& shape = texels.shape;
  if (texels.indexed) return Geometry::linear;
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
          geometry_of(texels)};
}

const char* name_of(Geometry geometry) {
  constexpr std::array names{"",        "linear",         "1D", "2D", "3D", "1D layered", "2D layered",
                             "cubemap", "layered cubemap"};
  return names[static_cast<size_t>(geometry)];
}

bool is_one_of(Geometry geometry, std::initializer_list<Geometry> group) {
  return std::ranges::find(group, geometry) != group.end();
}

// These two check that an access has its object's rank. On a mismatch a GPU silently reads zeros; here it is
// a fault.

bool suits_surface(Geometry access, Geometry array) {
  using enum Geometry;
  if (is_one_of(access, {d1, layered1})) return is_one_of(array, {d1, layered1});
  return access == d3 ? array == d3 : is_one_of(array, {d2, layered2, d3});
}

bool suits_texture(Geometry read, Geometry array) {
  using enum Geometry;
  if (read >= cube) return array >= cube;
  return read == array || (is_one_of(read, {d1, d2, layered2}) && is_one_of(array, {d1, d2, layered2}));
}

}  // namespace

uint64_t create_surface(const Texels& texels) { return Table<Surface>::instance().add(describe(texels)); }
void destroy_surface(uint64_t surface) noexcept { Table<Surface>::instance().remove(surface); }

uint64_t create_texture(const Texels& texels, const Sampler& sampler) {
  return create_texture({&texels, 1}, sampler);
}

uint64_t create_texture(std::span<const Texels> levels, const Sampler& sampler) {
  const ArrayShape& shape = levels[0].shape;
  auto texture = std::make_unique<Texture>(geometry_of(levels[0]), shape, sampler);
  // A surface takes a cubemap's faces for layers, but a texture does not.
  if (shape.flags & GW_ARRAY_CUBEMAP)
    texture->geometry = shape.flags & GW_ARRAY_LAYERED ? Geometry::layered_cube : Geometry::cube;
  for (const Texels& level : levels)
    texture->levels.push_back({describe(level), static_cast<int>(level.shape.width)});
  const uint64_t handle = Textures::instance().add(texture.get());
  std::ignore = texture.release();
  return handle;
}

void destroy_texture(uint64_t texture) noexcept {
  const std::unique_ptr<const Texture> owner(Textures::instance()[texture]);
  Textures::instance().remove(texture);
}

const Surface* surface_table() { return &Table<Surface>::instance()[0]; }

Range surface_memory(uint64_t address) noexcept {
  const auto range = [](const void* start, uint64_t size) {
    return Range{reinterpret_cast<uint64_t>(start), size};
  };
  const auto texels = [&](const Surface& surface) {
    return range(surface.data, surface.slice_pitch * surface.slices);
  };
  const Range table = range(surface_table(), sizeof(Surface) * gangway_abi::handle_limit);
  if (table.contains(address)) return table;
  return texels(Table<Surface>::instance().find(
      [&](const Surface& surface) { return texels(surface).contains(address); }));
}

void* locate_texel(const gangway_abi::SurfaceAccess& access, Fault& fault) {
  const Surface& surface = Table<Surface>::instance()[access.surface];
  const auto refuse = [&](CudaResult result, std::string_view why) {
    fault = {result, std::format("a {} surface access of {} bytes at ({}, {}, {}) {}",
                                 name_of(access.geometry), access.size, access.x, access.y, access.z, why)};
    return nullptr;
  };
  if (!surface.data)
    return refuse(CudaResult::illegal_address, std::format("names no live surface: {:#x}", access.surface));
  if (!suits_surface(access.geometry, surface.geometry))
    return refuse(CudaResult::illegal_address, std::format("is to a {} array", name_of(surface.geometry)));

  // A layer's number has 16 bits, and no sign.
  int x = access.x, y = access.y, z = access.geometry == Geometry::d3 ? access.z : access.z & 0xffff;
  if (access.geometry != Geometry::d3 && surface.geometry == Geometry::d3) z = 0;
  const int last_x = surface.row_bytes / access.size * access.size - access.size;
  if (access.boundary == Boundary::clamp && last_x >= 0) {
    x = std::clamp(x, 0, last_x);
    y = std::clamp(y, 0, surface.rows - 1);
    z = std::clamp(z, 0, surface.slices - 1);
  }
  const bool inside = x >= 0 && x <= last_x && y >= 0 && y < surface.rows && z >= 0 && z < surface.slices;
  if (!inside && access.boundary == Boundary::trap)
    return refuse(CudaResult::illegal_address, std::format("is out of range: the array is {} bytes x {} x {}",
                                                           surface.row_bytes, surface.rows, surface.slices));
  if (access.x % access.size != 0)
    return refuse(CudaResult::misaligned_address, "is misaligned: x counts bytes");
  return inside ? surface.data + z * surface.slice_pitch + y * surface.pitch + x : nullptr;
}

Texel sample_texture(const gangway_abi::TextureRead& read, Fault& fault) {
  const Texture* texture = Textures::instance()[read.texture];
  if (texture && suits_texture(read.geometry, texture->geometry)) return filter(*texture, read);
  fault = {CudaResult::illegal_address,
           texture ? std::format("a {} texture read is from a {} texture", name_of(read.geometry),
                                 name_of(texture->geometry))
                   : std::format("a texture read names no live texture: {:#x}", read.texture)};
  return {};
}

}  // namespace gw::emulator
