// Memory of every kind, each beside a plain model of what it should hold.
#pragma once

#include <span>
#include <string>

#include "random.hpp"
#include "support/objects.hpp"

namespace model {

using support::Bytes;
using support::Handle;

struct Triple {
  uint64_t x = 0;  ///< In bytes.
  uint64_t y = 0;
  uint64_t z = 0;
};

/// Where a test has an OpenGL context: maps a new buffer object of this many ints.
inline Handle (*map_buffer_object)(gw_device device, uint64_t count) = nullptr;

struct Memory {
  enum Kind { device, pinned, registered, ordinary, movable, array };

  /// Of a random kind and shape, with random content.
  Memory(Random& random, gw_device device);
  Memory(const Memory&) = delete;

  Kind kind;
  gw_device home;
  Bytes guarded;            ///< `host`, between two guards. It outlives the handle.
  std::span<uint8_t> host;  ///< The memory itself, if it is the caller's.
  Handle mapping;           ///< Of OpenGL's, if the memory is that. It outlives the handle too.
  Handle handle;
  gw_movable callbacks{};
  /// Of an array, in bytes, rows and slices; of linear memory, one row.
  Triple size;
  uint64_t texel = 1;
  Bytes expected;
  std::string name;
  /// The stream with its last queued work, if that may not be done.
  gw_stream last_stream = 0;

  bool on_device() const { return kind == device || kind == array; }
  /// One of the endpoints that name it: its handle, a raw value or an address.
  gw_endpoint endpoint(Random& random);
  /// Reads all of it, by one of the ways that wait for its work.
  Bytes content(Random& random);
  /// Throws if anything wrote just outside the caller's memory.
  void check_guards() const;
};

/// A box's position in some memory.
struct Placement {
  /// Somewhere in `memory`, with random strides if it is linear. It shrinks `box` until that fits.
  Placement(Random& random, Memory& memory, Triple& box);

  Memory& memory;
  Triple origin;
  uint64_t pitch;
  uint64_t rows;
  uint64_t skipped = 0;  ///< Bytes between the memory's start and the endpoint's.

  gw_endpoint endpoint(Random& random) const;
  uint8_t* expected_row(uint64_t y, uint64_t z) const;
  std::string text() const;
};

}  // namespace model
