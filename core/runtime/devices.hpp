// The devices of this process, and each thread's current one.
#pragma once

#include <deque>

#include "runtime/context.hpp"

namespace gw {

/// Opens the devices that GANGWAY_DEVICE names, on first use.
int32_t context_count();
Context& context_at(int32_t ordinal);

Context& current_context();
void set_current(Context& context);
void push_current(Context& context);
void pop_current();

/// The one T of a device, for what a layer above keeps for each. It lasts as long as the process.
template <class T>
T& of_device(Context& context) {
  static auto& all = *[] {
    auto made = std::make_unique<std::deque<T>>();
    for (int32_t ordinal = 0; ordinal < context_count(); ++ordinal) made->emplace_back(context_at(ordinal));
    return made.release();
  }();
  return all[static_cast<size_t>(context.ordinal())];
}

}  // namespace gw
