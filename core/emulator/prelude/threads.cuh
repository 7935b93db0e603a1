// Barriers, warp operations and atomics.

/// For what takes a user's pointer, so that its fault names the user's line.
#define GANGWAY_IN_CALLER __attribute__((always_inline)) inline

namespace gangway_kernel {

/// Spans a call during which other threads of the block run.
struct Pause {
  const uint3 thread = threadIdx;
  ~Pause() { threadIdx = thread; }
};

inline Tally sync_block(bool vote) { return Pause(), gangway_host.sync_block(block, vote); }
inline Meeting sync_warp(u32 mask, u64 value) { return Pause(), gangway_host.sync_warp(block, mask, value); }
inline void yield() { Pause(), gangway_host.yield(block); }
inline int lane() { return block->current % 32; }

template <class T>
Meeting share(u32 mask, const T& value) {
  static_assert(sizeof(T) <= sizeof(u64), "a warp operation takes at most 8 bytes");
  u64 bits = 0;
  __builtin_memcpy(&bits, &value, sizeof(T));
  return sync_warp(mask, bits);
}

template <class T>
T shuffle(u32 mask, T value, int source) {
  const Meeting meeting = share(mask, value);
  const u64 bits = meeting.lanes >> source & 1 ? meeting.values[source] : 0;
  __builtin_memcpy(static_cast<void*>(&value), &bits, sizeof(T));
  return value;
}

inline u32 lanes_with(const Meeting& meeting, u64 value) {
  u32 lanes = 0;
  for (int i = 0; i < 32; ++i) lanes |= u32{meeting.values[i] == value} << i;
  return lanes & meeting.lanes;
}

template <class T, class Combine>
T reduce(u32 mask, T value, Combine combine) {
  const Meeting meeting = share(mask, value);
  for (int i = 0; i < 32; ++i)
    if (i != lane() && meeting.lanes >> i & 1) value = combine(value, static_cast<T>(meeting.values[i]));
  return value;
}

/// Unseen by the checks, which would want a function of their own for each kind of atomic.
template <class T>
__attribute__((GANGWAY_UNSEEN)) bool exchange_if(T* address, T& expected, T value) {
  return __atomic_compare_exchange(address, &expected, &value, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
}

__shared__ u32 idle_updates;

template <class T, class Change>
__attribute__((GANGWAY_UNSEEN)) T apply(T* address, Change change) {
  T old, changed;
  __atomic_load(address, &old, __ATOMIC_RELAXED);
  do changed = change(old);
  while (!exchange_if(address, old, changed));
  // A thread whose updates change nothing may be waiting for another.
  if (__builtin_memcmp(&old, &changed, sizeof old) == 0 && ++idle_updates % 64 == 0) yield();
  return old;
}

template <class T, class Change>
GANGWAY_IN_CALLER T update(T* address, Change change) {
  will_write(address, sizeof(T));
  return apply(address, change);
}

template <class T>
GANGWAY_IN_CALLER T compare_and_swap(T* address, T expected, T value) {
  will_write(address, sizeof(T));
  // A thread that spins on a lock lets its holder run, and so does one that reads by swapping equal values.
  if (!exchange_if(address, expected, value) || expected == value) yield();
  return expected;
}

__attribute__((GANGWAY_UNSEEN)) inline void fence() { __atomic_thread_fence(__ATOMIC_SEQ_CST); }

}  // namespace gangway_kernel

inline void __syncthreads() { gangway_kernel::sync_block(false); }
inline int __syncthreads_count(int vote) { return gangway_kernel::sync_block(vote).votes; }
inline int __syncthreads_or(int vote) { return __syncthreads_count(vote) != 0; }
inline int __syncthreads_and(int vote) { return __syncthreads_count(!vote) == 0; }
inline void __syncwarp(unsigned mask = ~0U) { gangway_kernel::sync_warp(mask, 0); }

inline void __threadfence_block() { __asm__ volatile("" ::: "memory"); }
inline void __threadfence() { gangway_kernel::fence(); }
inline void __threadfence_system() { __threadfence(); }

inline void __nanosleep(unsigned nanoseconds) {
  const long long end = clock64() + (nanoseconds < 1000000 ? nanoseconds : 1000000);
  do gangway_kernel::yield();
  while (clock64() < end);
}

inline unsigned __activemask(unsigned site = __builtin_LINE()) {
  return gangway_kernel::Pause(), gangway_host.active_lanes(gangway_kernel::block, site);
}

inline unsigned __ballot_sync(unsigned mask, int vote) {
  return gangway_kernel::lanes_with(gangway_kernel::sync_warp(mask, vote != 0), 1);
}
inline int __any_sync(unsigned mask, int vote) { return __ballot_sync(mask, vote) != 0; }
inline int __all_sync(unsigned mask, int vote) { return __ballot_sync(mask, !vote) == 0; }

template <class T>
unsigned __match_any_sync(unsigned mask, T value) {
  const auto meeting = gangway_kernel::share(mask, value);
  return gangway_kernel::lanes_with(meeting, meeting.values[gangway_kernel::lane()]);
}

template <class T>
unsigned __match_all_sync(unsigned mask, T value, int* all) {
  const auto meeting = gangway_kernel::share(mask, value);
  *all = gangway_kernel::lanes_with(meeting, meeting.values[gangway_kernel::lane()]) == meeting.lanes;
  return *all ? mask : 0;
}

template <class T>
T __shfl_sync(unsigned mask, T value, int source, int width = 32) {
  return gangway_kernel::shuffle(mask, value,
                                 (gangway_kernel::lane() & -width) | (source & (width - 1) & 31));
}

template <class T>
T __shfl_up_sync(unsigned mask, T value, unsigned delta, int width = 32) {
  const int lane = gangway_kernel::lane(), source = lane - int(delta % 32);
  return gangway_kernel::shuffle(mask, value, source < (lane & -width) ? lane : source);
}

template <class T>
T __shfl_down_sync(unsigned mask, T value, unsigned delta, int width = 32) {
  const int lane = gangway_kernel::lane(), source = lane + int(delta % 32);
  return gangway_kernel::shuffle(mask, value, source > ((lane | (width - 1)) & 31) ? lane : source);
}

template <class T>
T __shfl_xor_sync(unsigned mask, T value, int bits, int width = 32) {
  const int lane = gangway_kernel::lane(), source = lane ^ (bits & 31);
  return gangway_kernel::shuffle(mask, value, source > (lane | (width - 1)) ? lane : source);
}

#define GANGWAY_REDUCE(name, result)                                             \
  template <class T>                                                             \
  T __reduce_##name##_sync(unsigned mask, T value) {                             \
    return gangway_kernel::reduce(mask, value, [](T a, T b) { return result; }); \
  }
GANGWAY_REDUCE(add, a + b)
GANGWAY_REDUCE(min, b < a ? b : a)
GANGWAY_REDUCE(max, b > a ? b : a)
GANGWAY_REDUCE(and, a& b)
GANGWAY_REDUCE(or, a | b)
GANGWAY_REDUCE(xor, a ^ b)

// Templates, so that a program's own overloads, such as atomicMax for float, take precedence.
#define GANGWAY_ATOMIC_IN(name, result)                                         \
  template <class T>                                                            \
  GANGWAY_IN_CALLER T name(T* address, gangway_kernel::Plain<T> value) {        \
    return gangway_kernel::update(address, [&](T old) -> T { return result; }); \
  }
#define GANGWAY_ATOMIC(name, result)      \
  GANGWAY_ATOMIC_IN(name, result)         \
  GANGWAY_ATOMIC_IN(name##_block, result) \
  GANGWAY_ATOMIC_IN(name##_system, result)
GANGWAY_ATOMIC(atomicAdd, old + value)
GANGWAY_ATOMIC(atomicSub, old - value)
GANGWAY_ATOMIC(atomicExch, value)
GANGWAY_ATOMIC(atomicMin, value < old ? value : old)
GANGWAY_ATOMIC(atomicMax, value > old ? value : old)
GANGWAY_ATOMIC(atomicInc, old >= value ? 0 : old + 1)
GANGWAY_ATOMIC(atomicDec, old == 0 || old > value ? value : old - 1)
GANGWAY_ATOMIC(atomicAnd, old& value)
GANGWAY_ATOMIC(atomicOr, old | value)
GANGWAY_ATOMIC(atomicXor, old ^ value)

#define GANGWAY_CAS(name)                                                                                   \
  template <class T>                                                                                        \
  GANGWAY_IN_CALLER T name(T* address, gangway_kernel::Plain<T> expected, gangway_kernel::Plain<T> value) { \
    return gangway_kernel::compare_and_swap(address, expected, value);                                      \
  }
GANGWAY_CAS(atomicCAS)
GANGWAY_CAS(atomicCAS_block)
GANGWAY_CAS(atomicCAS_system)

// Cache hints mean nothing here.
#define GANGWAY_LOAD(name)                     \
  template <class T>                           \
  GANGWAY_IN_CALLER T name(const T* address) { \
    return *address;                           \
  }
GANGWAY_LOAD(__ldg)
GANGWAY_LOAD(__ldca)
GANGWAY_LOAD(__ldcg)
GANGWAY_LOAD(__ldcs)
