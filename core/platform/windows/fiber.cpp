// The system's fibers, since it must know a stack's limits in order to grow it.
#include "platform/fiber.hpp"

#include <cstdlib>

#include "platform/windows/win32.hpp"

// GCC takes the offset from which GetCurrentFiber reads for an address near 0.
#pragma GCC diagnostic ignored "-Warray-bounds"

namespace gw {

Fiber::~Fiber() {
  if (stack_) DeleteFiber(stack_);
}

// Every stack here has a guard page.
bool Fiber::prepare(void (*body)(void*), void* argument, size_t stack_bytes, bool) noexcept {
  constexpr size_t committed = 8192;
  // The system keeps the lowest pages for reporting an overflow.
  constexpr size_t unusable = 32768;
  stack_ = CreateFiberEx(committed, stack_bytes + unusable, 0, body, argument);
  registers_[0] = stack_;
  return stack_ != nullptr;
}

void Fiber::switch_to(Fiber& next) noexcept {
  if (&next == this) return;
  // Only a fiber can switch, so the thread is one until control comes back to it.
  const bool converting = !IsThreadAFiber();
  registers_[0] = converting ? ConvertThreadToFiber(nullptr) : GetCurrentFiber();
  if (!registers_[0]) std::abort();
  SwitchToFiber(next.registers_[0]);
  if (converting) ConvertFiberToThread();
}

}  // namespace gw
