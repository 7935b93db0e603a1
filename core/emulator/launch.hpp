#pragma once

#include <atomic>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#include "emulator/loaded_module.hpp"

namespace gw::emulator {

/// One run of a kernel, whose blocks it shares among threads.
class Launch {
 public:
  Launch(const Kernel& its_kernel, const LaunchShape& its_shape, std::span<void* const> its_arguments,
         const Device& device);

  const Kernel& kernel;
  const LaunchShape& shape;
  const std::span<void* const> arguments;

  /// Throws the fault of the lowest block that has one, so that a test sees the same each time.
  void run();

  /// A block whose threads keep yielding calls this now and then, counting from 1. False if it is to stop.
  bool let_spin(uint64_t pauses);

 private:
  void work() noexcept;

  const Device& device_;
  const uint64_t blocks_;
  uint64_t share_ = 1;
  std::atomic<uint64_t> next_ = 0;
  std::atomic<uint64_t> failed_block_ = UINT64_MAX;
  std::mutex mutex_;
  std::exception_ptr failure_;
  std::vector<std::thread> recruits_;
};

}  // namespace gw::emulator
