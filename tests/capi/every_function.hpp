// The objects with which the bad_*.cpp files call every exported function.
#pragma once

#include "support/process.hpp"
#include "sweep.hpp"

#define SWEEP(function, ...) check<function>(#function, {__VA_ARGS__})
#define FIELD(type, member, values) \
  Field { offsetof(type, member), sizeof(type::member), values }

namespace support {

class EveryFunction : public Sweep {
 public:
  void library();
  void devices();
  void buffers();
  void residents();
  void arrays();
  void textures();
  void copies();
  void streams();
  void programs();
  void linkers(const std::string& image);
  void kernels();
  void graphs();
  void exchange();

  const Ints values{1, 2, 3, 4};
  const Handle buffer = buffer_of(values);

 private:
  static Parameter overflowing(const char* name) { return count(name, 0, GW_ERROR_INVALID_ARGUMENT); }
  static Parameter raw(uint64_t good) { return {good, {{0, ""}}}; }
  Parameter doomed(const char* name, gw_handle original) const {
    return handle(name, get(gw_handle_duplicate, original));
  }

  const TemporaryFolder folder;
  const gw_device device = current_device();
  const Handle pinned = pinned_buffer(16);
  const Handle resident = make_resident({.count = 4, .element_size = 4});
  const Handle array = float_array(2, 2);
  const Handle stream = make_stream();
  const Handle event = make(gw_event_create, 0, 0);
  const Parameter any_stream = optional("stream", stream);
  const Parameter ownership = choice("ownership", GW_BORROW);
  const Parameter side = choice("side", GW_SIDE_HOST);
  const Parameter access = flags("access", GW_ACCESS_READ);
};

}  // namespace support
