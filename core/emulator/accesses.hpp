// Decides whether a kernel may touch an address, and says why not.
#pragma once

#include <array>
#include <span>

#include "emulator/launch.hpp"

namespace gw::emulator {

/// False if GANGWAY_CHECKS is 0. Read once.
bool checks_on();

/// Any kernel may touch a loaded module: its variables, its constants and its strings.
void admit_module(std::span<std::byte> extent);
void dismiss_module(std::span<std::byte> extent) noexcept;

/// A kernel's malloc and free.
void* heap_allocate(gangway_abi::u64 bytes) noexcept;
void heap_free(void* memory) noexcept;

struct Access {
  uint64_t address = 0;
  uint64_t size = 0;
};

/// The memory of one launch, as the calling thread's blocks see it.
class Accesses {
 public:
  Accesses() = default;
  explicit Accesses(const Launch& launch) : launch_(&launch) {}

  /// The region that holds all of an access, or else an empty one. It may be called on a fiber.
  Region find(Access access) noexcept;

  /// Where an access that has no region went, as in "at offset 4000 is outside buffer "a" of 4000 bytes".
  /// `stack` is the faulty thread's.
  std::string explain(Access access, const Region& stack) const;

 private:
  Region search(Access access) const noexcept;
  Region block_variable(const gangway_abi::Symbol& symbol) const noexcept;
  Region buffer_near(uint64_t address, std::string* name = nullptr) const;

  const Launch* launch_ = nullptr;
  std::array<Region, 16> recent_{};
  size_t found_ = 0;
};

}  // namespace gw::emulator
