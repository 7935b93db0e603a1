#pragma once

#include "memory/pool.hpp"

namespace gw {

/// One allocation of linear memory: Gangway's own, or one from outside.
class Block : public Allocation {
 public:
  /// Memory from outside, and what to do when Gangway is done with it.
  struct Foreign {
    KnownMemory where;
    gw_ownership ownership = GW_BORROW;
    bool pin = false;                       ///< Page-lock it until then, which fills in `where.mapped`.
    std::shared_ptr<Resource> parent = {};  ///< The module of a variable.
    std::shared_ptr<void> keeper = {};      ///< Dropped then.
  };

  static std::shared_ptr<Block> allocate(Context& context, gw_memory memory, uint64_t bytes, bool zeroed);
  static std::shared_ptr<Block> adopt_foreign(Context& context, Foreign foreign);

  ~Block() override;

  gw_memory memory() const { return where_.memory; }
  /// As asked for, in host addresses if pinned.
  Range range() const { return where_.range; }
  /// The same as kernels see it.
  Range mapped_range() const { return {where_.mapped, where_.range.length}; }
  Place place(uint64_t offset = 0) const;

 private:
  enum class Source { device, pages, foreign };

  Block(Context& context, gw_memory memory, uint64_t capacity);
  Block(Context& context, Foreign foreign);

  void publish() override;
  void zero();

  KnownMemory where_;
  uint64_t capacity_;
  Source source_;
  bool pinned_here_ = false;
  std::atomic<bool> published_ = false;
  std::shared_ptr<void> keeper_;
};

/// Maps and pins zeroed pages, several times as fast as the driver allocates them.
KnownMemory pin_new_pages(Device& device, uint64_t bytes);

/// A position in a block.
struct Slice {
  std::shared_ptr<Block> block;
  uint64_t offset = 0;

  explicit operator bool() const { return block != nullptr; }
  Place place() const { return block->place(offset); }
  /// The address that one side uses, or 0 if there is no block.
  uint64_t pointer(gw_side side) const {
    if (!block) return 0;
    return side == GW_SIDE_HOST ? place().address : place().device_address();
  }
  /// The bytes from here to the block's end.
  uint64_t reach() const { return block->range().length - offset; }
};

}  // namespace gw
