// The devices of this process, and each thread's current one.
#pragma once

#include "runtime/context.hpp"

namespace gw {

/// Opens the devices that GANGWAY_DEVICE names, on first use.
int32_t context_count();
Context& context_at(int32_t ordinal);

Context& current_context();
void set_current(Context& context);
void push_current(Context& context);
void pop_current();

}  // namespace gw
