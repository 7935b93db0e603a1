#include "emulator/block_runner.hpp"

#include <algorithm>
#include <bit>
#include <chrono>
#include <cstdio>
#include <mutex>
#include <utility>
#include <vector>

#include "emulator/table.hpp"
#include "emulator/texels.hpp"
#include "platform/system.hpp"
#include "support/arithmetic.hpp"

namespace gw::emulator {
namespace {

/// A GPU gives a thread at most 512 KiB. Only the pages that are touched cost memory.
constexpr size_t thread_stack_bytes = 544 * kib;
/// For the emulator's services, printf above all.
constexpr size_t service_stack_bytes = 96 * kib;

constexpr uint32_t turns_per_pause = 4096;
/// Lanes that are apart for longer are not in lockstep: some spin, and wait for the others.
constexpr uint32_t most_rounds_apart = 1024;

struct Pool {
  std::mutex mutex;
  std::vector<std::unique_ptr<BlockRunner>> runners;
};

Pool& pool() {
  static Pool& pool = *new Pool;
  return pool;
}

gangway_abi::Index position(uint64_t linear, const gangway_abi::Index& size) {
  return {static_cast<uint32_t>(linear % size.x), static_cast<uint32_t>(linear / size.x % size.y),
          static_cast<uint32_t>(linear / size.x / size.y)};
}

std::string to_string(const gangway_abi::Index& index) {
  return std::format("({}, {}, {})", index.x, index.y, index.z);
}

int print(const char* format, va_list arguments) {
  const int written = std::vprintf(format, arguments);
  std::fflush(stdout);
  return written;
}

gangway_abi::u64 nanoseconds() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace

std::unique_ptr<BlockRunner> BlockRunner::borrow(Launch& launch) {
  // The check comes after a function has made its frame, so there is room for one more.
  const size_t stack_bytes = thread_stack_bytes + service_stack_bytes +
                             round_up(launch.kernel.module.table().largest_frame + 1, 64 * kib);
  std::unique_ptr<BlockRunner> runner;
  if (const std::lock_guard lock(pool().mutex); !pool().runners.empty()) {
    runner = std::move(pool().runners.back());
    pool().runners.pop_back();
  }
  if (!runner || runner->stack_bytes_ < stack_bytes) {
    runner = std::make_unique<BlockRunner>();
    runner->stack_bytes_ = stack_bytes;
  }
  runner->launch_ = &launch;
  runner->accesses_ = Accesses(launch);
  runner->last_site_ = {};
  const LaunchShape& shape = launch.shape;
  static_cast<Block&>(*runner) = {.grid_size = {shape.grid[0], shape.grid[1], shape.grid[2]},
                                  .size = {shape.block[0], shape.block[1], shape.block[2]},
                                  .threads = shape.block[0] * shape.block[1] * shape.block[2],
                                  .arguments = launch.arguments.data()};
  return runner;
}

void BlockRunner::give_back(std::unique_ptr<BlockRunner> runner) {
  const std::lock_guard lock(pool().mutex);
  if (runner->stack_bytes_ < 2 * mib && pool().runners.size() < size_t{2} * usable_cpus())
    pool().runners.push_back(std::move(runner));
}

gangway_abi::Host BlockRunner::services() {
  return {surface_table(), sync_block, sync_warp, active_lanes, yield,       raise,         check,
          take_turn,       locate,     sample,    print,        nanoseconds, heap_allocate, heap_free};
}

bool BlockRunner::run(uint64_t block) {
  index = position(block, grid_size);
  next = {};
  started = turns_ = 0;
  for (u32 warp = 0; warp * 32 < threads; ++warp) warps_[warp].rounds_apart = 0;
  running_ = &home_;
  for (uint64_t pauses = 1;; ++pauses) {
    pass_on();
    if (fault_.result != CudaResult::none) throw_fault();
    if (std::exchange(turns_, 0) < turns_per_pause) return true;
    if (!launch_->let_spin(pauses)) return false;
  }
}

GW_SPANS_FIBERS void BlockRunner::serve(void* runner) {
  auto& self = *static_cast<BlockRunner*>(runner);
  const auto top = reinterpret_cast<u64>(__builtin_frame_address(0));
  while (true) {
    self.stack_top = top;
    self.stack_limit = checks_on() ? top - thread_stack_bytes : top - self.stack_bytes_;
    self.launch_->kernel.entry.run_threads(&self);
    self.idle_[self.idle_count_++] = self.running_;
    self.pass_on();
  }
}

GW_SPANS_FIBERS void BlockRunner::wait(u32 Warp::* reason) {
  warps_[current / 32].*reason |= 1U << current % 32;
  held_[current] = running_;
  const u64 limit = stack_limit, top = stack_top;
  pass_on();
  stack_limit = limit;
  stack_top = top;
}

GW_SPANS_FIBERS void BlockRunner::pass_on() {
  Fiber& from = *running_;
  running_ = &next_fiber();
  if (running_ != &from) from.switch_to(*running_);
}

Fiber& BlockRunner::next_fiber() {
  if (fault_.result != CudaResult::none || turns_ >= turns_per_pause) return home_;
  if (started < threads) {
    if (idle_count_ > 0) return *idle_[--idle_count_];
    Fiber& fiber = fibers_[prepared_count_];
    if (fiber.prepare(serve, this, stack_bytes_, /*guarded=*/prepared_count_++ % 64 == 0)) return fiber;
    fault_ = {CudaResult::out_of_memory, "there is no memory for the thread's stack"};
    return home_;
  }
  if (resumed_count_ == ready_count_) release();
  if (ready_count_ == 0) return home_;
  current = ready_[resumed_count_++];
  return *held_[current];
}

void BlockRunner::release() {
  ready_count_ = resumed_count_ = 0;
  if (idle_count_ == prepared_count_) return;

  const u32 warps = (threads + 31) / 32;
  if (arriving_.threads == prepared_count_ - idle_count_) {
    released_ = std::exchange(arriving_, {});
    for (u32 warp = 0; warp < warps; ++warp) {
      wake(warp, &Warp::at_block, warps_[warp].at_block);
      warps_[warp].rounds_apart = 0;
    }
    return;
  }
  for (u32 warp = 0; warp < warps; ++warp) release_lanes(warp);
  if (ready_count_ == 0) note_deadlock();
}

BlockRunner::u32 BlockRunner::Warp::with_key(u32 lanes, u32 wanted) const {
  u32 matching = 0;
  for (u32 lane = 0; lane < 32; ++lane) matching |= u32{key[lane] == wanted} << lane;
  return matching & lanes;
}

BlockRunner::u32 BlockRunner::Warp::earliest(u32 lanes) const {
  u32 site = UINT32_MAX;
  for (u32 rest = lanes; rest; rest &= rest - 1) site = std::min(site, key[std::countr_zero(rest)]);
  return with_key(lanes, site);
}

void BlockRunner::release_lanes(u32 number) {
  Warp& warp = warps_[number];
  const u32 live = warp.waiting(), ready_before = ready_count_;
  for (u32 rest = warp.at_warp; rest;) {
    const u32 mask = warp.key[std::countr_zero(rest)], group = warp.with_key(rest, mask);
    if (group == (mask & live)) wake(number, &Warp::at_warp, group);
    rest &= ~group;
  }
  // __activemask is answered last, since lanes that can still run may yet reach the same call.
  if (ready_count_ == ready_before && warp.at_active_mask)
    wake(number, &Warp::at_active_mask, warp.earliest(warp.at_active_mask));
  // Lockstep: lanes that skipped a branch wait for those that took it.
  if (warp.at_volatile) {
    u32 lanes = warp.at_volatile;
    if (warp.rounds_apart < most_rounds_apart) {
      lanes = warp.earliest(lanes);
      warp.rounds_apart = lanes == warp.at_volatile ? 0 : warp.rounds_apart + 1;
    }
    wake(number, &Warp::at_volatile, lanes);
  }
  wake(number, &Warp::yielding, warp.yielding);
}

void BlockRunner::wake(u32 number, u32 Warp::* reason, u32 lanes) {
  Warp& warp = warps_[number];
  warp.*reason &= ~lanes;
  for (u32 rest = lanes; rest; rest &= rest - 1) {
    const int lane = std::countr_zero(rest);
    warp.key[lane] = lanes;
    warp.shared[lane] = warp.brought[lane];
    ready_[ready_count_++] = number * 32 + lane;
  }
}

GW_SPANS_FIBERS gangway_abi::Tally BlockRunner::sync_block(Block* block, bool vote) {
  auto& self = *static_cast<BlockRunner*>(block);
  ++self.arriving_.threads;
  self.arriving_.votes += vote;
  self.wait(&Warp::at_block);
  return self.released_;
}

GW_SPANS_FIBERS gangway_abi::Meeting BlockRunner::sync_warp(Block* block, u32 mask, u64 value) {
  auto& self = *static_cast<BlockRunner*>(block);
  Warp& warp = self.warps_[self.current / 32];
  const u32 lane = self.current % 32;
  if (!(mask >> lane & 1)) self.note_foreign_mask(mask);
  warp.key[lane] = mask;
  warp.brought[lane] = value;
  self.wait(&Warp::at_warp);
  return {warp.key[lane], warp.shared.data()};
}

GW_SPANS_FIBERS BlockRunner::u32 BlockRunner::active_lanes(Block* block, u32 site) {
  auto& self = *static_cast<BlockRunner*>(block);
  u32& key = self.warps_[self.current / 32].key[self.current % 32];
  key = site;
  self.wait(&Warp::at_active_mask);
  return key;
}

GW_SPANS_FIBERS void BlockRunner::yield(Block* block) {
  auto& self = *static_cast<BlockRunner*>(block);
  ++self.turns_;
  self.wait(&Warp::yielding);
}

GW_SPANS_FIBERS void BlockRunner::take_turn(Block* block, const void* site) {
  auto& self = *static_cast<BlockRunner*>(block);
  ++self.turns_;
  self.note_site(site);
  self.wait(&Warp::at_volatile);
}

void BlockRunner::note_site(const void* site) {
  if (site != last_site_.first) {
    const gangway_abi::Site* place = launch_->kernel.module.site(site);
    last_site_ = {site, place ? place->line << 12 | std::min(place->column, 4095U) : 0};
  }
  warps_[current / 32].key[current % 32] = last_site_.second;
}

GW_SPANS_FIBERS void BlockRunner::check(Block* block, u64 address, u64 size, gangway_abi::Touch touch,
                                        const void* site) {
  auto& self = *static_cast<BlockRunner*>(block);
  // Locating a shared variable may run its constructor, which has checks of its own.
  if (self.checking_ || self.fault_.result != CudaResult::none) return;
  self.checking_ = true;
  self.allow({address, size}, touch, site);
  self.checking_ = false;
  if (self.fault_.result != CudaResult::none) self.pass_on();
}

void BlockRunner::allow(Access access, gangway_abi::Touch touch, const void* site) {
  using enum gangway_abi::Touch;
  if (touch == stack) {
    fault_ = {CudaResult::illegal_address,
              "the thread's stack is larger than 512 KiB (a deep recursion, or a huge local array)"};
  } else {
    // The prelude reads the block, and what its warps bring to a meeting.
    Region region{address_of(this), sizeof *this};
    if (!region.holds(access.address, access.size)) region = accesses_.find(access);
    spans[address_of(site) / 8 % gangway_abi::span_count] = {region.address, region.length};
    if (region.length > 0) return;
    fault_ = {CudaResult::illegal_address, std::format("a {} of {} byte{}", touch == read ? "read" : "write",
                                                       access.size, access.size == 1 ? "" : "s")};
    stray_ = access;
  }
  if (const gangway_abi::Site* place = launch_->kernel.module.site(site))
    fault_place_ = std::format(" at {}:{}", place->file.get(), place->line);
}

GW_SPANS_FIBERS void BlockRunner::raise(Block* block, gangway_abi::Fault kind, const char* text,
                                        const char* file, u32 line, u64 value) {
  auto& self = *static_cast<BlockRunner*>(block);
  self.note_fault(kind, text, file, line, value);
  if (self.fault_.result != CudaResult::none) self.pass_on();
}

GW_SPANS_FIBERS void* BlockRunner::locate(Block* block, const gangway_abi::SurfaceAccess* access) {
  auto& self = *static_cast<BlockRunner*>(block);
  void* texel = locate_texel(*access, self.fault_);
  if (self.fault_.result != CudaResult::none) self.pass_on();
  return texel;
}

GW_SPANS_FIBERS gangway_abi::Texel BlockRunner::sample(Block* block, const gangway_abi::TextureRead* read) {
  auto& self = *static_cast<BlockRunner*>(block);
  const gangway_abi::Texel texel = sample_texture(*read, self.fault_);
  if (self.fault_.result != CudaResult::none) self.pass_on();
  return texel;
}

void BlockRunner::note_fault(gangway_abi::Fault kind, const char* text, const char* file, u32 line,
                             u64 value) {
  const std::string_view source = file ? file : "?";
  const bool forgiven = !checks_on() || source.find(built_in_folder) != source.npos;
  switch (kind) {
    using enum gangway_abi::Fault;
    case trap: fault_ = {CudaResult::launch_failed, *text ? text : "__trap()"}; break;
    case assertion: fault_ = {CudaResult::assertion, std::format("assert({}) failed", text)}; break;
    case null_pointer: fault_ = {CudaResult::illegal_address, "access through a null pointer"}; break;
    case misaligned_pointer:
      fault_ = {CudaResult::misaligned_address, std::format("misaligned access to a {}", text)};
      break;
    case outside_array:
      fault_ = {CudaResult::illegal_address, std::format("an access to a {}", text)};
      stray_ = {value, 1};
      break;
    case shift:
      if (forgiven) return;
      fault_ = {CudaResult::launch_failed,
                std::format("a shift of a {} by {} bits, which is undefined (a GPU shifts all bits out)",
                            text, static_cast<int32_t>(value))};
      break;
    case conversion:
      if (forgiven) return;
      fault_ = {CudaResult::launch_failed,
                std::format("a cast to {} of a value that it cannot hold, which is undefined (a GPU "
                            "saturates, as __float2int_rz does here too)",
                            text)};
      break;
    case quotient: fault_ = {CudaResult::launch_failed, "the lowest integer divided by -1"}; break;
    case division: fault_ = {CudaResult::launch_failed, "integer division by zero"}; break;
    case missing_return:
      fault_ = {CudaResult::launch_failed, "a function ended with no value to return"};
      break;
  }
  fault_place_ = std::format(" at {}:{}", source, line);
}

void BlockRunner::throw_fault() {
  fail(GW_ERROR_DEVICE_LOST, fault_.result, "kernel {}, block {}, thread {}: {}{}{}", launch_->kernel.name,
       to_string(index), to_string(position(current, size)), fault_.message,
       stray_ ? " " + accesses_.explain(*stray_, {stack_limit, stack_top - stack_limit}) : "", fault_place_);
}

void BlockRunner::note_deadlock() {
  const auto stuck = std::ranges::find_if(warps_, [](const Warp& warp) { return warp.at_warp != 0; });
  const int lane = std::countr_zero(stuck->at_warp);
  const u32 mask = stuck->key[lane];
  const int absent = std::countr_zero(mask & stuck->waiting() & ~stuck->with_key(stuck->at_warp, mask));
  current = static_cast<u32>(stuck - warps_.begin()) * 32 + lane;
  fault_ = {
      CudaResult::launch_failed,
      std::format("a barrier cannot complete: this thread waits in a warp operation with mask {:#010x} for "
                  "thread {}, which waits {}",
                  mask, to_string(position(current - lane + absent, size)),
                  stuck->at_block >> absent & 1 ? "at __syncthreads()"
                                                : std::format("with mask {:#010x}", stuck->key[absent]))};
}

void BlockRunner::note_foreign_mask(u32 mask) {
  fault_ = {CudaResult::launch_failed,
            std::format("a warp operation's mask {:#010x} leaves out its own lane, {}", mask, current % 32)};
}

}  // namespace gw::emulator
