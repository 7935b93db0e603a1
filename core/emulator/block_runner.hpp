#pragma once

#include <array>
#include <memory>
#include <optional>

#include "emulator/abi.hpp"
#include "emulator/accesses.hpp"
#include "emulator/fault.hpp"
#include "platform/fiber.hpp"

namespace gw::emulator {

inline constexpr int32_t max_block_threads = 1024;

/// Runs one block at a time on the calling thread.
///
/// The block's threads run one after another on one fiber. A thread that must wait keeps that fiber, and
/// the rest go on on another, so a kernel with no barrier never switches. When none can run, the barriers
/// that are complete release theirs. A fault leaves the fibers as they are.
class BlockRunner : gangway_abi::Block {
 public:
  /// Runners are pooled, since their fibers' stacks are costly to map. Never give back one that faulted.
  static std::unique_ptr<BlockRunner> borrow(Launch& launch);
  static void give_back(std::unique_ptr<BlockRunner> runner);

  /// The functions through which compiled kernels call the emulator.
  static gangway_abi::Host services();

  /// `block` counts through the grid, x first. Throws its fault. False if the launch told it to stop.
  bool run(uint64_t block);

 private:
  using u32 = gangway_abi::u32;
  using u64 = gangway_abi::u64;

  /// Each mask has a bit for every lane that waits for one kind of thing. Once all lanes have started, one
  /// that is in no mask has returned.
  struct Warp {
    u32 at_block = 0;
    u32 at_warp = 0;
    u32 at_active_mask = 0;
    u32 at_volatile = 0;
    u32 yielding = 0;
    u32 rounds_apart = 0;       ///< For how long some lanes have been held at a later volatile access.
    std::array<u32, 32> key{};  ///< The mask or the site that a lane came with; once woken, who met.
    std::array<u64, 32> brought{};
    std::array<u64, 32> shared{};  ///< Stays as it is while woken lanes bring their next values.

    u32 waiting() const { return at_block | at_warp | at_active_mask | at_volatile | yielding; }
    u32 with_key(u32 lanes, u32 wanted) const;
    /// Those of `lanes` whose site comes first in the source.
    u32 earliest(u32 lanes) const;
  };

  static void serve(void* runner);
  static gangway_abi::Tally sync_block(Block* block, bool vote);
  static gangway_abi::Meeting sync_warp(Block* block, u32 mask, u64 value);
  static u32 active_lanes(Block* block, u32 site);
  static void yield(Block* block);
  static void raise(Block* block, gangway_abi::Fault kind, const char* text, const char* file, u32 line,
                    u64 value);
  static void check(Block* block, u64 address, u64 size, gangway_abi::Touch touch, const void* site);
  static void take_turn(Block* block, const void* site);
  static void* locate(Block* block, const gangway_abi::SurfaceAccess* access);
  static gangway_abi::Texel sample(Block* block, const gangway_abi::TextureRead* read);

  void wait(u32 Warp::* reason);
  void pass_on();
  Fiber& next_fiber();
  void release();
  void release_lanes(u32 number);
  void wake(u32 number, u32 Warp::* reason, u32 lanes);
  void allow(Access access, gangway_abi::Touch touch, const void* site);
  void note_site(const void* site);
  void note_fault(gangway_abi::Fault kind, const char* text, const char* file, u32 line, u64 value);
  void note_deadlock();
  void note_foreign_mask(u32 mask);
  [[noreturn]] void throw_fault();

  Launch* launch_ = nullptr;
  Accesses accesses_;
  size_t stack_bytes_ = 0;
  bool checking_ = false;
  Fault fault_;
  std::optional<Access> stray_;  ///< The access that faulted, which is explained off the fiber.
  std::string fault_place_;
  Fiber home_;
  Fiber* running_ = nullptr;
  std::array<Fiber, max_block_threads> fibers_;
  std::array<Fiber*, max_block_threads> idle_{};
  std::array<Fiber*, max_block_threads> held_{};  ///< By thread.
  std::array<uint16_t, max_block_threads> ready_{};
  std::array<Warp, max_block_threads / 32> warps_;
  u32 prepared_count_ = 0;
  u32 idle_count_ = 0;
  u32 ready_count_ = 0;
  u32 resumed_count_ = 0;
  u32 turns_ = 0;  ///< Yields and volatile accesses since the last pause.
  std::pair<const void*, u32> last_site_;
  gangway_abi::Tally arriving_{};
  gangway_abi::Tally released_{};
};

}  // namespace gw::emulator
