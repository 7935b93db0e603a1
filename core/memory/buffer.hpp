#pragma once

#include "memory/block.hpp"
#include "memory/view.hpp"

namespace gw {

/// How a buffer's bytes divide into elements and rows.
struct Layout {
  uint64_t count = 0;  ///< Of one row, if pitched.
  uint64_t element_size = 1;
  uint64_t rows = 0;  ///< 0 unless pitched.
  uint64_t pitch = 0;

  uint64_t row_bytes() const { return count * element_size; }
  uint64_t bytes() const { return rows == 0 ? row_bytes() : rows * pitch; }
};

/// Typed linear memory: all or part of a block, or nothing if it is empty.
class Buffer : public Object {
 public:
  static constexpr gw_kind kind = GW_KIND_BUFFER;

  /// When ordinary memory from outside is page-locked. While it is, the driver refuses any library's
  /// copy that starts inside it and runs past its end.
  enum class Locking { never, now, for_kernels };

  struct Wrapping {
    gw_memory memory = GW_MEMORY_DEVICE;
    uint64_t address = 0;
    Layout layout;  ///< A count of UINT64_MAX reaches to the end of the allocation.
    gw_ownership ownership = GW_BORROW;
    Locking locking = Locking::never;
    bool read_only = false;
    std::shared_ptr<void> keeper = {};  ///< Dropped, with no lock held, once Gangway is done with the memory.
  };

  /// A pitch of 0 is chosen here.
  static std::shared_ptr<Buffer> create(Context& context, gw_memory memory, Layout layout, bool zeroed);
  static std::shared_ptr<Buffer> wrap(Context& context, Wrapping wanted);

  Buffer(Context& context, gw_memory memory, Slice slice, const Layout& layout, bool read_only = false)
      : context(context), memory(memory), slice(std::move(slice)), layout(layout), read_only_(read_only) {}

  Context& context;
  const gw_memory memory;
  const Slice slice;
  const Layout layout;

  Resources resources() override { return {slice.block}; }
  uint64_t footprint() const override { return layout.bytes(); }
  /// The bytes that may be touched: a wrapped buffer need not have the padding of its last row.
  uint64_t reach() const { return slice ? std::min(layout.bytes(), slice.reach()) : 0; }
  bool read_only() const { return read_only_ || (slice && slice.block->read_only()); }
  void require_writable() const;

  /// For a user.
  uint64_t exposed_pointer(gw_side side);
  View view();
  std::byte* access(uint64_t first, uint64_t count, uint32_t access);
  /// Whether `access` waits for queued work.
  bool host_waits() const;
  void set_host_waits(bool waits);

 private:
  void require_pinned() const;
  uint64_t element_count() const { return reach() / layout.element_size; }
  Usage::Gate gate() const { return read_only() ? Usage::read_only_gate : Usage::buffer_gate; }
  void open_gate();

  const bool read_only_;
  std::atomic<bool> host_waits_ = true;
  std::shared_ptr<void> keeper_;
};

}  // namespace gw
