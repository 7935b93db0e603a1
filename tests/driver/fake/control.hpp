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
  Fault fault;

  std::array<int, 2> contexts_retained{};
  std::atomic<int> calls = 0;
  std::atomic<int> programs = 0;

  /// Allocations, registrations, arrays, surfaces, textures, streams, events and modules. An untimed
  /// event counts as part of its stream, since Gangway makes a stream's event only when it needs one.
  int (*live_objects)();
  /// Of all threads together.
  int (*stacked_contexts)();
  /// Whether the calling thread is inside the driver.
  bool (*inside)();
  /// Counts one call of NVRTC against `fault`.
  bool (*fails)();
};

}  // namespace fake

extern "C" fake::Control* fake_control();
