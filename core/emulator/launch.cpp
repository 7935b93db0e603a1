#include "emulator/launch.hpp"

#include <algorithm>

#include "device/device.hpp"
#include "emulator/block_runner.hpp"
#include "platform/system.hpp"
#include "services/workers.hpp"
#include "support/scope.hpp"

namespace gw::emulator {
namespace {

/// After so many pauses, a few milliseconds, a block is taken to be waiting for another.
constexpr uint64_t patience = 16;
/// A large GPU holds about this many full blocks at once.
constexpr size_t most_recruits = 264;

}  // namespace

void Kernel::run(const LaunchShape& shape, std::span<void* const> arguments, const Device& device) const {
  Launch(*this, shape, arguments, device).run();
}

Launch::Launch(const Kernel& its_kernel, const LaunchShape& its_shape, std::span<void* const> its_arguments,
               const Device& device)
    : kernel(its_kernel),
      shape(its_shape),
      arguments(its_arguments),
      device_(device),
      blocks_(uint64_t{shape.grid[0]} * shape.grid[1] * shape.grid[2]) {}

void Launch::run() {
  static Workers& workers = *new Workers("gangway-kernel");
  const auto threads = static_cast<unsigned>(std::min<uint64_t>(usable_cpus(), blocks_));
  // Neighbouring blocks share cache lines, so a worker takes several, unless they might wait for each other.
  if (blocks_ > most_recruits) share_ = std::clamp<uint64_t>(blocks_ / (threads * uint64_t{16}), 1, 256);
  workers.run(threads, [&] { work(); });

  for (size_t joined = 0;; ++joined) {
    std::unique_lock lock(mutex_);
    if (joined == recruits_.size()) break;
    std::thread recruit = std::move(recruits_[joined]);
    lock.unlock();
    recruit.join();
  }
  if (failure_) std::rethrow_exception(failure_);
}

void Launch::work() noexcept {
  uint64_t block = 0;
  try {
    auto runner = BlockRunner::borrow(*this);
    for (uint64_t first = 0; (first = next_.fetch_add(share_)) < std::min(blocks_, failed_block_.load());) {
      for (block = first; block < std::min({first + share_, blocks_, failed_block_.load()}); ++block) {
        if (!runner->run(block)) return;
      }
    }
    attempt([&] { BlockRunner::give_back(std::move(runner)); });
  } catch (const std::exception&) {
    const std::lock_guard lock(mutex_);
    if (block >= failed_block_) return;
    failed_block_ = block;
    failure_ = std::current_exception();
  }
}

bool Launch::let_spin(uint64_t pauses) {
  if (pauses < patience) return true;
  std::unique_lock lock(mutex_);
  if (failure_ || device_.lost()) return false;
  // The block that this one waits for may not have started.
  if (pauses == patience && next_ < blocks_ && recruits_.size() < most_recruits) {
    attempt([&] {
      recruits_.emplace_back([this] {
        become_background_thread("gangway-kernel");
        work();
      });
    });
  }
  const auto nap = std::chrono::microseconds(20) * recruits_.size();
  lock.unlock();
  std::this_thread::sleep_for(nap);
  return true;
}

}  // namespace gw::emulator
