// CUDA's keywords and built-in types. The prelude includes no standard header: that keeps it quick to
// compile, and leaves names such as uint64_t to the user, as NVRTC does. compile() defines the two constants
// gangway_instrumented and gangway_dynamic, once it has seen the program.

#define __CUDACC__ 1
#define __CUDACC_RTC__ 1
#define __CUDACC_VER_MAJOR__ 12
#define __CUDACC_VER_MINOR__ 9
#define __GANGWAY_HOST__ 1
#define __USE_MINGW_ANSI_STDIO 0  // Or MinGW's <stdio.h> would define printf.

// These stay in the preprocessed text, for translate().
#define __global__ __global__
#define __device__ __device__
#define __shared__ __shared__
#define __constant__ __constant__
#define __managed__ __managed__

#define __host__
#define __grid_constant__
#define __forceinline__ inline
#define __inline_hint__
#define __maxnreg__(count)
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_assume(condition) ((void)0)
#define NULL __null

#ifdef __clang__
struct gangway_is_clang;  // For compile(), since its options differ.
#endif

/// Attributes that keep the checks out of a function. GCC ignores the second, which Clang needs.
#define GANGWAY_UNSEEN no_sanitize("thread", "undefined"), disable_sanitizer_instrumentation

typedef __SIZE_TYPE__ size_t;
typedef __PTRDIFF_TYPE__ ptrdiff_t;
typedef long clock_t;

// clang-format off
#define GANGWAY_VECTORS(name, T)                                                         \
  struct name##1 { T x; };                                                               \
  struct alignas(2 * sizeof(T)) name##2 { T x, y; };                                     \
  struct name##3 { T x, y, z; };                                                         \
  struct alignas(sizeof(T) < 4 ? 4 * sizeof(T) : 16) name##4 { T x, y, z, w; };          \
  inline name##1 make_##name##1(T x) { return {x}; }                                     \
  inline name##2 make_##name##2(T x, T y) { return {x, y}; }                             \
  inline name##3 make_##name##3(T x, T y, T z) { return {x, y, z}; }                     \
  inline name##4 make_##name##4(T x, T y, T z, T w) { return {x, y, z, w}; }
// clang-format on
GANGWAY_VECTORS(char, signed char)
GANGWAY_VECTORS(uchar, unsigned char)
GANGWAY_VECTORS(short, short)
GANGWAY_VECTORS(ushort, unsigned short)
GANGWAY_VECTORS(int, int)
GANGWAY_VECTORS(uint, unsigned)
GANGWAY_VECTORS(long, long)
GANGWAY_VECTORS(ulong, unsigned long)
GANGWAY_VECTORS(longlong, long long)
GANGWAY_VECTORS(ulonglong, unsigned long long)
GANGWAY_VECTORS(float, float)
GANGWAY_VECTORS(double, double)

struct dim3 {
  unsigned x, y, z;
  constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
  constexpr dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
  constexpr operator uint3() const { return {x, y, z}; }
};

// A worker runs one block at a time, and __shared__ gives each worker its own.
__shared__ uint3 threadIdx, blockIdx;
__shared__ dim3 blockDim, gridDim;
constexpr int warpSize = 32;

extern "C" {
__attribute__((used)) gangway_abi::Host gangway_host;
}

namespace gangway_kernel {

using namespace gangway_abi;

__shared__ Block* block;
// Each thread that runs a kernel pays for this, so only a module that declares such an array has it.
alignas(1024) __thread unsigned char dynamic_shared[gangway_dynamic ? 227 * 1024 : 1] __asm__(
    "gangway_dynamic_shared");

/// The compiler must not know which variable this is, since arrays at namespace scope are the same one.
__attribute__((always_inline, GANGWAY_UNSEEN)) inline unsigned char* dynamic_area() {
  unsigned char* area = dynamic_shared;
  __asm__("" : "+r"(area));
  return area;
}

__attribute__((GANGWAY_UNSEEN)) static const volatile void* locate_dynamic_shared() { return dynamic_shared; }
__attribute__((used)) static const Symbol gangway_symbol_dynamic = {
    nullptr, Symbol::dynamic_shared, sizeof dynamic_shared - !gangway_dynamic, nullptr,
    "",      locate_dynamic_shared};

template <class T>
struct Identity {
  using type = T;
};

/// Keeps a parameter out of deduction, so that its argument converts.
template <class T>
using Plain = typename Identity<T>::type;

#define GANGWAY_RUNNER __attribute__((always_inline, GANGWAY_UNSEEN))

template <class T>
struct Argument {
  alignas(T) unsigned char bytes[sizeof(T)];
};

template <class T>
GANGWAY_RUNNER inline Argument<T> fetch(const void* source) {
  Argument<T> argument;
  __builtin_memcpy(argument.bytes, source, sizeof(T));
  return argument;
}

/// The compiler adds the checks last, and does not know that they read the block and switch threads.
GANGWAY_RUNNER inline void publish() {
  if (gangway_instrumented) __asm__ volatile("" ::: "memory");
}

template <auto kernel, class... Parameters>
GANGWAY_RUNNER inline void run_threads(Block& own, Argument<Parameters>... arguments) {
  block = &own;
  gridDim.x = own.grid_size.x, gridDim.y = own.grid_size.y, gridDim.z = own.grid_size.z;
  blockDim.x = own.size.x, blockDim.y = own.size.y, blockDim.z = own.size.z;
  blockIdx = {own.index.x, own.index.y, own.index.z};
  while (own.started < own.threads) {
    own.current = own.started++;
    threadIdx = {own.next.x, own.next.y, own.next.z};
    if (++own.next.x == own.size.x) {
      own.next.x = 0;
      if (++own.next.y == own.size.y) own.next.y = 0, ++own.next.z;
    }
    publish();
    kernel(*reinterpret_cast<Parameters*>(arguments.bytes)...);
    publish();
  }
}

/// Structs are opaque, as they are in PTX, and so is __int128.
template <class T>
constexpr Parameter::Kind kind_of =
    __is_class(T) || __is_union(T) || sizeof(T) > 8 ? Parameter::opaque : Parameter::integer;
template <class T>
constexpr Parameter::Kind kind_of<T*> = Parameter::pointer;
template <>
constexpr Parameter::Kind kind_of<float> = Parameter::floating;
template <>
constexpr Parameter::Kind kind_of<double> = Parameter::floating;

template <class... Parameters>
constexpr Parameter parameters[] = {{sizeof(Parameters), kind_of<Parameters>}..., {}};

template <auto kernel, class... Parameters>
__attribute__((GANGWAY_UNSEEN)) void unpack_and_run(Block* own) {
  [[maybe_unused]] void* const* next = own->arguments;
  struct InOrder {
    GANGWAY_RUNNER InOrder(Block& own, Argument<Parameters>... arguments) {
      run_threads<kernel, Parameters...>(own, arguments...);
    }
  };
  InOrder{*own, fetch<Parameters>(*next++)...};
}

template <auto kernel, class... Parameters>
constexpr Entry describe(void (*)(Parameters...)) {
  return {0, unpack_and_run<kernel, Parameters...>, parameters<Parameters...>};
}

template <auto variable>
constexpr Entry describe(const volatile void*) {
  return {sizeof *variable, nullptr, nullptr};
}

// What the translator's symbols are made of.
template <auto address>
constexpr Entry entry = describe<address>(address);
template <auto address>
constexpr auto constant = address;
constexpr u64 first_bound(u64 threads, u64 = 0, u64 = 0) { return threads; }

[[noreturn]] inline void fault(Fault kind, const char* text, const char* file, u32 line) {
  gangway_host.fault(block, kind, text, file, line, 0);
  __builtin_unreachable();
}

}  // namespace gangway_kernel

[[noreturn]] inline void __trap(const char* file = __builtin_FILE(), unsigned line = __builtin_LINE()) {
  gangway_kernel::fault(gangway_abi::Fault::trap, "", file, line);
}

// The symbol's own name keeps the C library's printf from standing in for it.
extern "C" int printf(const char*, ...) __asm__("gangway_printf");
extern "C" inline int printf(const char* format, ...) {
  __builtin_va_list arguments;
  __builtin_va_start(arguments, format);
  const int result = gangway_host.print(format, arguments);
  __builtin_va_end(arguments);
  return result;
}

// The clock runs at 1 GHz.
inline long long clock64() { return gangway_host.nanoseconds(); }
extern "C" clock_t clock() noexcept __asm__("gangway_clock");
extern "C" inline clock_t clock() noexcept { return static_cast<unsigned>(clock64()); }
