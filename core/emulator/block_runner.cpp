#include "emulator/block_runner.hpp"

#include <algorithm>
#include <bit>
#include <chrono>
#include <cstdio>
#include <mutex>
#include <utility>
#include <vector>

#include "emulator/texels.hpp"

namespace gw::emulator {
namespace {

/// A GPU gives a thread at most 512 KiB. Only the pages that are touched cost memory.
constexpr size_t stack_bytes = 640 << 10;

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

std::unique_ptr<BlockRunner> BlockRunner::borrow() {
  const std::lock_guard lock(pool().mutex);
  if (pool().runners.empty()) return std::make_unique<BlockRunner>();
  auto runner = std::move(pool().runners.back());
  pool().runners.pop_back();
  return runner;
}

void BlockRunner::give_back(std::unique_ptr<BlockRunner> runner) {
  const std::lock_guard lock(pool().mutex);
  pool().runners.push_back(std::move(runner));
}

gangway_abi::Host BlockRunner::services() {
  return {surface_table(), sync_block, sync_warp, active_lanes, yield,
          raise,           locate,     sample,    print,        nanoseconds};
}

std::optional<Fault> BlockRunner::run(const gangway_abi::Entry& entry, const LaunchShape& shape,
                                      uint64_t block, void* const* kernel_arguments) {
  const gangway_abi::Index grid{shape.grid[0], shape.grid[1], shape.grid[2]};
  static_cast<Block&>(*this) = {.grid_size = grid,
                                .size = {shape.block[0], shape.block[1], shape.block[2]},
                                .index = position(block, grid),
                                .threads = shape.block[0] * shape.block[1] * shape.block[2],
                                .arguments = kernel_arguments};
  entry_ = &entry;
  running_ = &home_;
  pass_on();
  if (fault_.result == CudaResult::none) return std::nullopt;
  return Fault{fault_.result, std::format("block {}, thread {}: {}", to_string(index),
                                          to_string(position(current, size)), fault_.message)};
}

GW_SPANS_FIBERS void BlockRunner::serve(void* runner) {
  auto& self = *static_cast<BlockRunner*>(runner);
  while (true) {
    self.entry_->run_threads(&self);
    self.idle_[self.idle_count_++] = self.running_;
    self.pass_on();
  }
}

GW_SPANS_FIBERS void BlockRunner::wait(u32 Warp::* reason) {
  warps_[current / 32].*reason |= 1U << current % 32;
  held_[current] = running_;
  pass_on();
}

GW_SPANS_FIBERS void BlockRunner::pass_on() {
  Fiber& from = *running_;
  running_ = &next_fiber();
  if (running_ != &from) from.switch_to(*running_);
}

Fiber& BlockRunner::next_fiber() {
  if (fault_.result != CudaResult::none) return home_;
  if (started < threads) {
    if (idle_count_ > 0) return *idle_[--idle_count_];
    Fiber& fiber = fibers_[prepared_count_];
    if (fiber.prepare(serve, this, stack_bytes, /*guarded=*/prepared_count_++ % 64 == 0)) return fiber;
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
    for (u32 warp = 0; warp < warps; ++warp) wake(warp, &Warp::at_block, warps_[warp].at_block);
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

void BlockRunner::release_lanes(u32 number) {
  Warp& warp = warps_[number];
  const u32 live = warp.waiting(), ready_before = ready_count_;
  for (u32 rest = warp.at_warp; rest;) {
    const u32 mask = warp.key[std::countr_zero(rest)], group = warp.with_key(rest, mask);
    if (group == (mask & live)) wake(number, &Warp::at_warp, group);
    rest &= ~group;
  }
  // __activemask is answered last, since lanes that can still run may yet reach the same call.
  while (ready_count_ == ready_before && warp.at_active_mask) {
    u32 site = UINT32_MAX;
    for (u32 rest = warp.at_active_mask; rest; rest &= rest - 1)
      site = std::min(site, warp.key[std::countr_zero(rest)]);
    wake(number, &Warp::at_active_mask, warp.with_key(warp.at_active_mask, site));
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
  static_cast<BlockRunner*>(block)->wait(&Warp::yielding);
}

GW_SPANS_FIBERS void BlockRunner::raise(Block* block, gangway_abi::Fault kind, const char* text,
                                        const char* file, u32 line) {
  auto& self = *static_cast<BlockRunner*>(block);
  self.note_fault(kind, text, file, line);
  self.pass_on();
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

void BlockRunner::note_fault(gangway_abi::Fault kind, const char* text, const char* file, u32 line) {
  switch (kind) {
    using enum gangway_abi::Fault;
    case trap: fault_ = {CudaResult::launch_failed, "__trap()"}; break;
    case assertion: fault_ = {CudaResult::assertion, std::format("assert({}) failed", text)}; break;
    case null_pointer: fault_ = {CudaResult::illegal_address, "access through a null pointer"}; break;
    case misaligned_pointer:
      fault_ = {CudaResult::misaligned_address, std::format("misaligned access to a {}", text)};
      break;
    case division: fault_ = {CudaResult::launch_failed, "integer division by zero"}; break;
    case missing_return:
      fault_ = {CudaResult::launch_failed, "a function ended with no value to return"};
      break;
  }
  fault_.message += std::format(" at {}:{}", file ? file : "?", line);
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
