// The C library starts a fiber. Later switches use the compiler's setjmp, because swapcontext makes a
// system call each time.
#include "platform/fiber.hpp"

#include <sys/mman.h>
#include <ucontext.h>

#include <cstdint>

#include "platform/pages.hpp"

namespace gw {

Fiber::~Fiber() {
  if (stack_) munmap(stack_, stack_bytes_);
}

bool Fiber::prepare(void (*body)(void*), void* argument, size_t stack_bytes, bool guarded) noexcept {
  void* stack = mmap(nullptr, stack_bytes, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
  if (stack == MAP_FAILED) return false;
  madvise(stack, stack_bytes, MADV_NOHUGEPAGE);
  if (guarded) mprotect(stack, page_size, PROT_NONE);
  body_ = body;
  argument_ = argument;
  stack_ = stack;
  stack_bytes_ = stack_bytes;
  return true;
}

GW_SPANS_FIBERS void Fiber::switch_to(Fiber& next) noexcept {
  if (__builtin_setjmp(registers_) == 0) next.resume();
}

// GCC forbids __builtin_longjmp in the function that calls __builtin_setjmp, so it has one of its own.
[[gnu::noinline]] GW_SPANS_FIBERS void Fiber::resume() noexcept {
  if (!body_) __builtin_longjmp(registers_, 1);

  const auto self = reinterpret_cast<uintptr_t>(this);
  ucontext_t start;
  getcontext(&start);
  start.uc_link = nullptr;
  start.uc_stack.ss_sp = stack_;
  // Stacks that all began on a page boundary would compete for the same few cache sets.
  start.uc_stack.ss_size = stack_bytes_ - self / sizeof(Fiber) * 320 % 4096;
  makecontext(&start, reinterpret_cast<void (*)()>(&enter), 2, static_cast<unsigned>(self >> 32),
              static_cast<unsigned>(self));
  setcontext(&start);
}

GW_SPANS_FIBERS void Fiber::enter(unsigned high, unsigned low) {
  Fiber& self = *reinterpret_cast<Fiber*>(uintptr_t{high} << 32 | low);
  const auto body = self.body_;
  self.body_ = nullptr;
  body(self.argument_);
}

}  // namespace gw
