// What the compiler's -fsanitize options call, in place of their run-time libraries.

#define GANGWAY_HOOK(name, symbol, ...)                                                                  \
  __attribute__((used, noinline, noipa, GANGWAY_UNSEEN)) static void name(__VA_ARGS__) __asm__(#symbol); \
  static void name(__VA_ARGS__)

namespace gangway_kernel {

__attribute__((always_inline, GANGWAY_UNSEEN)) inline bool on_own_stack(const Block* own, u64 address,
                                                                        u64 size) {
  return address >= own->stack_limit && address < own->stack_top && size <= own->stack_top - address;
}

/// A place in the code mostly touches what it touched last time, so the emulator is seldom asked.
__attribute__((always_inline, GANGWAY_UNSEEN)) inline void check(u64 address, u64 size, Touch touch,
                                                                 const void* site) {
  Block* own = block;
  if (!own) return;  // The module's constructors are running.
  const Span& span = own->spans[u64(site) / 8 % span_count];
  const u64 offset = address - span.start;
  if (__builtin_expect(offset < span.length && size <= span.length - offset, 1)) return;
  if (!on_own_stack(own, address, size)) gangway_host.check(own, address, size, touch, site);
}

/// The warp's other lanes come up to a volatile access before any of them makes it.
__attribute__((noinline, GANGWAY_UNSEEN)) static void check_in_turn(u64 address, u64 size, Touch touch,
                                                                    const void* site) {
  if (block && !on_own_stack(block, address, size)) {
    const unsigned x = threadIdx.x, y = threadIdx.y, z = threadIdx.z;
    gangway_host.take_turn(block, site);
    threadIdx.x = x, threadIdx.y = y, threadIdx.z = z;
  }
  check(address, size, touch, site);
}

// clang-format off
#define GANGWAY_ACCESS(name, how, size, touch) \
  GANGWAY_HOOK(on_##name, __tsan_##name, u64 address) { how(address, size, touch, __builtin_return_address(0)); }
#define GANGWAY_ACCESSES(size)                                             \
  GANGWAY_ACCESS(read##size, check, size, Touch::read)                     \
  GANGWAY_ACCESS(write##size, check, size, Touch::write)                   \
  GANGWAY_ACCESS(volatile_read##size, check_in_turn, size, Touch::read)    \
  GANGWAY_ACCESS(volatile_write##size, check_in_turn, size, Touch::write)
GANGWAY_ACCESSES(1)
GANGWAY_ACCESSES(2)
GANGWAY_ACCESSES(4)
GANGWAY_ACCESSES(8)
GANGWAY_ACCESSES(16)
GANGWAY_ACCESS(vptr_update, check, 8, Touch::write)
#ifdef __clang__
#define GANGWAY_UNALIGNED(size)                                                      \
  GANGWAY_ACCESS(unaligned_read##size, check, size, Touch::read)                     \
  GANGWAY_ACCESS(unaligned_write##size, check, size, Touch::write)                   \
  GANGWAY_ACCESS(unaligned_volatile_read##size, check_in_turn, size, Touch::read)    \
  GANGWAY_ACCESS(unaligned_volatile_write##size, check_in_turn, size, Touch::write)
GANGWAY_UNALIGNED(2)
GANGWAY_UNALIGNED(4)
GANGWAY_UNALIGNED(8)
GANGWAY_UNALIGNED(16)
GANGWAY_ACCESS(vptr_read, check, 8, Touch::read)

// These take the place of a struct's copy, so they must make it too.
#define GANGWAY_COPY(name)                                                            \
  GANGWAY_HOOK(on_##name, __tsan_##name, void* to, const void* from, u64 size) {      \
    if (size > 0) check(u64(from), size, Touch::read, __builtin_return_address(0));   \
    if (size > 0) check(u64(to), size, Touch::write, __builtin_return_address(0));    \
    __builtin_memmove(to, from, size);                                                \
  }
GANGWAY_COPY(memcpy)
GANGWAY_COPY(memmove)
GANGWAY_HOOK(on_memset, __tsan_memset, void* to, int value, u64 size) {
  if (size > 0) check(u64(to), size, Touch::write, __builtin_return_address(0));
  __builtin_memset(to, value, size);
}
#endif
// clang-format on

GANGWAY_HOOK(on_read_range, __tsan_read_range, u64 address, u64 size) {
  if (size > 0) check(address, size, Touch::read, __builtin_return_address(0));
}
GANGWAY_HOOK(on_write_range, __tsan_write_range, u64 address, u64 size) {
  if (size > 0) check(address, size, Touch::write, __builtin_return_address(0));
}

/// The stack has room below its limit for the module's largest frame, so this is in time.
GANGWAY_HOOK(on_entry, __tsan_func_entry) {
  if (block && u64(__builtin_frame_address(0)) < block->stack_limit)
    gangway_host.check(block, 0, 0, Touch::stack, __builtin_return_address(0));
}
GANGWAY_HOOK(on_exit, __tsan_func_exit) {}
GANGWAY_HOOK(on_start, __tsan_init) {}

/// These two are for an access that the compiler does not see as one.
__attribute__((always_inline)) inline void will_read(const volatile void* address, u64 size) {
  if (gangway_instrumented) on_read_range(u64(address), size);
}
__attribute__((always_inline)) inline void will_write(const volatile void* address, u64 size) {
  if (gangway_instrumented) on_write_range(u64(address), size);
}

/// How the checks for undefined behaviour describe their place. A type's name starts at its fifth byte.
struct Finding {
  const char* file;
  u32 line, column;
  const char* type;
  union {
    const char* second_type;
    unsigned char log_alignment;
  };
};

#define GANGWAY_HANDLER(name, kind, text, value)                                                \
  GANGWAY_HOOK(on_##name, __ubsan_handle_##name, const Finding* found, u64 first, u64 second) { \
    if (block) gangway_host.fault(block, kind, text, found->file, found->line, value);          \
  }
GANGWAY_HANDLER(type_mismatch_v1_abort,
                first == 0                               ? Fault::null_pointer
                : first % (1ULL << found->log_alignment) ? Fault::misaligned_pointer
                                                         : Fault::outside_array,
                found->type + 4, first)
GANGWAY_HANDLER(divrem_overflow_abort, second ? Fault::quotient : Fault::division, "", 0)
GANGWAY_HANDLER(missing_return, Fault::missing_return, "", 0)
GANGWAY_HANDLER(shift_out_of_bounds, Fault::shift, found->type + 4, second)
GANGWAY_HANDLER(float_cast_overflow, Fault::conversion, found->second_type + 4, 0)

}  // namespace gangway_kernel

// The C library's own would go unchecked.
extern "C" {
void* memcpy(void*, const void*, size_t) noexcept __asm__("gangway_memcpy");
void* memset(void*, int, size_t) noexcept __asm__("gangway_memset");
void* malloc(size_t) noexcept __asm__("gangway_malloc");
void free(void*) noexcept __asm__("gangway_free");

__attribute__((always_inline)) inline void* memcpy(void* to, const void* from, size_t size) noexcept {
  gangway_kernel::will_read(from, size);
  gangway_kernel::will_write(to, size);
  return __builtin_memcpy(to, from, size);
}
__attribute__((always_inline)) inline void* memset(void* to, int value, size_t size) noexcept {
  gangway_kernel::will_write(to, size);
  return __builtin_memset(to, value, size);
}
inline void* malloc(size_t size) noexcept { return gangway_host.allocate(size); }
inline void free(void* memory) noexcept { gangway_host.free(memory); }
}
