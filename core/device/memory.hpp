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

/// An array, or else linear memory, whose shape has a height of 0 unless it is pitched.
struct TextureSource {
  Raw array = 0;
  uint64_t address = 0;
  uint64_t pitch = 0;
  ArrayShape shape;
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
  virtual Raw create_surface(Raw array) = 0;
  virtual Raw create_texture(const TextureSource& source, const Sampler& sampler) = 0;

 protected:
  ~DeviceMemory() = default;
};

}  // namespace gw
