#pragma once

#include "device/code.hpp"
#include "device/place.hpp"

namespace gw {

/// An allocation that the driver knows.
struct KnownMemory {
  gw_memory memory{};
  Range range;           ///< In host addresses, if pinned.
  uint64_t mapped = 0;   ///< The range's start as kernels see it.
  bool managed = false;  ///< Device memory that the host can use too.

  uint64_t offset_of(uint64_t address) const {
    return address - (range.contains(address) ? range.address : mapped);
  }
};

/// How kernels reach host memory that has been page-locked.
struct Mapping {
  uint64_t address = 0;
  bool read_only = false;
};

/// The part of an array or a mipmap that a texture reads; see gw_texture_desc.
struct TextureView {
  /// In the order of gw_view_format, which has each with 1, 2 and 4 channels.
  static constexpr std::array formats{GW_FORMAT_UINT8,  GW_FORMAT_INT8,  GW_FORMAT_UINT16, GW_FORMAT_INT16,
                                      GW_FORMAT_UINT32, GW_FORMAT_INT32, GW_FORMAT_HALF,   GW_FORMAT_FLOAT};

  gw_view_format format{};
  uint32_t first_level = 0;
  uint32_t level_count = 0;
  uint32_t first_layer = 0;
  uint32_t layer_count = 0;

  bool compressed() const { return format >= GW_VIEW_BC1; }
  /// The shape with the view's texels, or a compressed one's with its blocks.
  ArrayShape reinterpret(ArrayShape shape) const {
    if (format == GW_VIEW_SAME) return shape;
    const auto index = static_cast<uint32_t>(format - 1);
    const bool small_blocks = format == GW_VIEW_BC1 || format == GW_VIEW_BC4 || format == GW_VIEW_SIGNED_BC4;
    shape.format = compressed() ? GW_FORMAT_UINT32 : formats.at(index / 3);
    shape.channels = !compressed() ? 1U << index % 3 : small_blocks ? 2 : 4;
    return shape;
  }
  /// The driver takes no view whose format is left to the source.
  gw_view_format explicit_format(const ArrayShape& shape) const {
    if (format != GW_VIEW_SAME) return format;
    const auto row = static_cast<uint32_t>(std::ranges::find(formats, shape.format) - formats.begin());
    return static_cast<gw_view_format>(1 + 3 * row + shape.channels / 2);
  }
  bool operator==(const TextureView&) const = default;
};

/// An array, a mipmap, or else linear memory, whose shape has a height of 0 unless it is pitched.
struct TextureSource {
  Raw array = 0;
  Raw mipmap = 0;
  uint64_t address = 0;
  uint64_t pitch = 0;
  ArrayShape shape;
  std::optional<TextureView> view = {};  ///< Its counts are at least 1.
};

/// The part of a Device that holds data. As with the driver, freeing or unlocking memory first waits
/// for all work on the device, and on a GPU it holds up other threads' calls meanwhile.
class DeviceMemory {
 public:
  virtual uint64_t free_memory() = 0;
  virtual uint64_t allocate(uint64_t bytes) = 0;
  virtual void free(Range memory) noexcept = 0;

  /// Zeroed pinned memory. A system that refuses to pin more is out of memory.
  virtual KnownMemory allocate_pinned(uint64_t bytes) = 0;
  virtual void free_pinned(Range memory) noexcept = 0;
  /// Frees pinned memory that another library got from the driver.
  virtual void free_foreign_pinned(uint64_t address) noexcept = 0;

  /// Page-locks the caller's memory.
  virtual Mapping lock(Range memory) = 0;
  /// False if the driver may still hold the pages, whose addresses must then never be used again.
  virtual bool unlock(uint64_t address) noexcept = 0;
  /// Refuses memory that this device cannot use.
  virtual std::optional<KnownMemory> find_memory(uint64_t address) = 0;

  virtual Raw create_array(const ArrayShape& shape) = 0;
  virtual ArrayShape describe_array(Raw array) = 0;
  virtual Raw create_mipmap(const ArrayShape& shape, uint32_t levels) = 0;
  /// An array that lasts as long as the mipmap, or 0 past the last level.
  virtual Raw mipmap_level(Raw mipmap, uint32_t level) = 0;
  virtual Raw create_surface(Raw array) = 0;
  virtual Raw create_texture(const TextureSource& source, const Sampler& sampler) = 0;

 protected:
  ~DeviceMemory() = default;
};

}  // namespace gw
