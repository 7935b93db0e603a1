#pragma once

#include "memory/slabs.hpp"

namespace gw {

/// The memory behind a block: where it lies, and how it is given back.
class Backing {
 public:
  enum Kind {
    device,          ///< From the driver.
    pinned,          ///< From the device, page-locked.
    cell,            ///< A piece of a pinned slab.
    pageable,        ///< Ordinary pages, in place of pinned ones that the system refused.
    borrowed,        ///< Someone else's, who frees it.
    foreign_device,  ///< These two were allocated by another library, and handed over.
    foreign_pinned,
  };

  /// New memory of one of the first four kinds.
  Backing(Context& context, Kind kind, uint64_t bytes);
  /// Memory from outside. Host memory with no mapped address is not page-locked yet.
  Backing(Context& context, const KnownMemory& where, gw_ownership ownership);
  Backing(const Backing&) = delete;
  ~Backing();

  Kind kind() const { return kind_; }
  gw_memory memory() const { return where_.memory; }
  /// In host addresses, unless it is device memory.
  uint64_t address() const { return where_.range.address; }
  /// The same as kernels see it, or 0 while the pages are not locked.
  uint64_t mapped() const { return mapped_; }
  /// Whether the pages could be locked only for reading.
  bool read_only() const { return read_only_; }
  /// Whether giving it back waits for all work on the device.
  bool freeing_waits() const;

  /// Page-locks host memory, unless that has been done.
  void lock_pages();

 private:
  Device& device_;
  const Kind kind_;
  Slabs::Cell cell_;
  const KnownMemory where_;
  std::mutex locking_;
  std::atomic<uint64_t> mapped_ = where_.mapped;
  std::atomic<bool> locked_here_ = false;
  std::atomic<bool> read_only_ = false;
};

}  // namespace gw
