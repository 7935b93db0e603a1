#pragma once

#include <cstddef>

/// For every function that is still running when its fiber is left. Sanitizers then see only calls that
/// return on the stack where they began, and need to know nothing of fibers.
#if defined(__clang__)
#define GW_SPANS_FIBERS __attribute__((disable_sanitizer_instrumentation))
#else
#define GW_SPANS_FIBERS __attribute__((no_sanitize("address", "thread")))
#endif

namespace gw {

/// A place to resume: a thread's own stack or, once prepared, a separate one. No exception may be thrown on
/// the latter. Destroying a suspended fiber runs no destructors.
class Fiber {
 public:
  Fiber() = default;
  Fiber(const Fiber&) = delete;
  ~Fiber();

  /// Makes the first switch here call `body`, which must not return. False if there is no memory.
  /// A guard page is optional, since it costs two memory mappings, and a process may have only so many.
  bool prepare(void (*body)(void*), void* argument, size_t stack_bytes, bool guarded) noexcept;

  /// Suspends this fiber, which must be the running one, until another switches to it.
  void switch_to(Fiber& next) noexcept;

 private:
  static void enter(unsigned high, unsigned low);
  void resume() noexcept;

  void* registers_[5]{};
  void (*body_)(void*) = nullptr;  ///< Null once it has begun.
  void* argument_ = nullptr;
  void* stack_ = nullptr;  ///< On Windows, the system's fiber.
  size_t stack_bytes_ = 0;
};

}  // namespace gw
