// What a test can set and see of the fake driver and the fake NVRTC.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>

namespace fake {

/// The calls that fail: the `countdown`th one while `armed`, and if `lasting`, those after it.
struct Fault {
  std::atomic<bool> armed = false;
  int64_t countdown = 0;
  int result = 0;
  bool lasting = false;
  std::atomic<bool> struck = false;
  bool struck_context_call = false;
};

struct Control {
  int version = 12090;
  int init_result = 0;
  int device_count = 1;
  int architecture = 90;
  const char* missing_entry = "";
  uint64_t device_memory = uint64_t{4} << 30U;  ///< Allocations, arrays and streams share it.
  uint64_t pinnable_memory = UINT64_MAX;
  bool remaps_registered_memory = false;  ///< As WSL2 does.
  bool peer_access = true;
  bool shares_opengl = false;
  Fault fault;

  std::array<int, 2> contexts_retained{};
  std::atomic<int> calls = 0;
  std::atomic<int> programs = 0;
  std::atomic<int> fences = 0;  ///< How many were recorded.
  std::atomic<int> peer_copies = 0;
  std::atomic<int> graphics_resources = 0;  ///< Those that are registered now.

  /// Allocations, registrations, arrays, surfaces, textures, streams, events and modules, but for the
  /// one event of a context's fence, which Gangway makes when it first needs it and then keeps.
  int (*live_objects)();
  /// The bytes in use of `device_memory`.
  uint64_t (*used_memory)();
  /// Of all threads together.
  int (*stacked_contexts)();
  /// Whether the calling thread is inside the driver.
  bool (*inside)();
  /// Counts one call of NVRTC against `fault`.
  bool (*fails)();
};

}  // namespace fake

extern "C" fake::Control* fake_control();
