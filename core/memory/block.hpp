#pragma once

#include "memory/backing.hpp"

namespace gw {

/// One allocation of linear memory: Gangway's own, or one from outside.
class Block : public Allocation {
 public:
  struct Request {
    gw_memory memory = GW_MEMORY_DEVICE;
    uint64_t bytes = 0;
    bool zeroed = false;
    Need need = Need::asked_for;
    uint64_t alignment = 512;      ///< What a texture needs. Device memory always has it.
    bool may_be_pageable = false;  ///< Takes ordinary pages if the system will pin no more.
  };

  /// Memory from outside, and what to do when Gangway is done with it.
  struct Foreign {
    KnownMemory where;
    gw_ownership ownership = GW_BORROW;
    std::shared_ptr<Resource> parent = {};  ///< The module of a variable.
    std::shared_ptr<void> keeper = {};      ///< Dropped then.
  };

  static std::shared_ptr<Block> allocate(Context& context, const Request& request);
  /// A temporary for queued work, within the budget for those. Null if there is no room for it now.
  static std::shared_ptr<Block> scratch(Context& context, gw_memory memory, uint64_t bytes);
  static std::shared_ptr<Block> adopt_foreign(Context& context, Foreign foreign);
  /// Device memory that lies in another resource.
  static std::shared_ptr<Block> part_of(std::shared_ptr<Resource> whole, Range range);

  ~Block() override;

  gw_memory memory() const { return backing_.memory(); }
  /// As asked for, in host addresses if pinned.
  Range range() const { return {backing_.address(), length_}; }
  /// The same as kernels see it. Its address is 0 while the pages are not locked.
  Range mapped_range() const { return {backing_.mapped(), length_}; }
  /// Pages that are not locked are ordinary memory.
  Place place(uint64_t offset = 0) const;
  bool read_only() const { return backing_.read_only(); }
  /// Whether its range is the whole truth. Borrowed memory may reach further, or be gone.
  bool exact() const { return !borrowed() || is_part(); }

  /// Lets kernels reach host memory that was left pageable so far.
  void lock_pages();
  /// Lets the address lookup find it. Call when the host address goes out, or leave it to `expose`.
  void publish() override;

 private:
  static std::shared_ptr<Block> from_pool(Context& context, Pool& pool, Backing::Kind kind,
                                          const Request& request);

  Block(Context& context, Backing::Kind kind, uint64_t capacity);
  Block(Context& context, Foreign foreign);
  Block(PartOf whole, Range range);

  bool shared_by_devices() const override;
  bool freeing_waits() const override { return backing_.freeing_waits(); }
  void zero();

  std::shared_ptr<void> keeper_;  // Before the backing, so that it outlasts the lock on its pages.
  Backing backing_;
  uint64_t length_;
  std::atomic<bool> listed_ = false;     // The lookup has an entry for it, from this use or an earlier one.
  std::atomic<bool> published_ = false;  // That entry is of this use.
};

/// A position in a block.
struct Slice {
  std::shared_ptr<Block> block;
  uint64_t offset = 0;

  explicit operator bool() const { return block != nullptr; }
  Place place() const { return block->place(offset); }
  /// The address that one side uses, or 0 if there is no block. The device's needs the pages locked.
  uint64_t pointer(gw_side side) const {
    if (!block) return 0;
    if (side == GW_SIDE_HOST) return place().address;
    block->lock_pages();
    return place().device_address();
  }
  /// The bytes from here to the block's end.
  uint64_t reach() const { return block->range().length - offset; }
};

}  // namespace gw
