// <cooperative_groups.h>, with its reduce.h, scan.h and memcpy_async.h.
#pragma once
#pragma GCC system_header

namespace gangway_kernel {

/// Where each thread of the block leaves a value for its group.
__shared__ u64 offered[1024][4];

struct TileBarrier {
  u32 arrived, passed;
};

/// For tiles of several warps. Such tiles nest as a binary tree does, which numbers them.
__shared__ TileBarrier tile_barriers[32];

inline u32 rank_in_block() { return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x; }

inline u32 without_lowest(u32 lanes, u32 count) {
  while (count-- > 0) lanes &= lanes - 1;
  return lanes;
}

inline void sync_tile(u32 size) {
  auto& barrier = tile_barriers[(1024 + rank_in_block()) / size];
  const u32 round = barrier.passed;
  if (++barrier.arrived == size) barrier = {0, round + 1};
  while (barrier.passed == round) yield();
}

/// A group as one of its threads sees it.
struct Group {
  enum Kind { lanes_of_warp, warps, whole_block, whole_grid };

  static Group of_lanes(u32 lanes, u32 part = 0, u32 parts = 1) {
    const u32 below = (1U << rank_in_block() % 32) - 1;
    return {lanes_of_warp, u32(__popc(lanes & below)), u32(__popc(lanes)), lanes, part, parts};
  }

  Group tile(u32 width) const {
    const u32 number = rank / width, tiles = (size + width - 1) / width;
    if (width > 32) return {warps, rank % width, width, ~0U, number, tiles};
    const u32 rest = without_lowest(lanes, rank % 32 / width * width);
    return of_lanes(rest ^ without_lowest(rest, min(width, u32(size - number * width))), number, tiles);
  }

  void sync() const {
    switch (kind) {
      case lanes_of_warp: return __syncwarp(lanes);
      case warps: return sync_tile(size);
      case whole_block: return __syncthreads();
      case whole_grid: fault(Fault::trap, "a grid's sync() needs a cooperative launch", __FILE__, __LINE__);
    }
  }

  /// The value of the member of rank `source`, or this thread's own if there is none.
  template <class T>
  T exchange(T value, u64 source) const {
    static_assert(sizeof(T) <= sizeof offered[0], "a group exchanges at most 32 bytes");
    const u32 self = rank_in_block();
    if (source >= size) source = rank;
    const u32 other = kind == lanes_of_warp ? self / 32 * 32 + __builtin_ctz(without_lowest(lanes, source))
                                            : self - rank + source;
    __builtin_memcpy(offered[self], &value, sizeof(T));
    sync();
    __builtin_memcpy(static_cast<void*>(&value), offered[other], sizeof(T));
    sync();
    return value;
  }

  template <class T, class Combine>
  T scan(T value, Combine& combine) const {
    for (u32 distance = 1; distance < size; distance *= 2) {
      T before = exchange(value, rank - distance);
      if (rank >= distance) value = combine(value, before);
    }
    return value;
  }

  /// In a GPU's order, which matters to floats.
  template <class T, class Combine>
  T reduce(T value, Combine& combine, bool coalesced = false) const {
    if (size & (size - 1) || (coalesced && size < 32)) return exchange(scan(value, combine), size - 1);
    for (u32 distance = size / 2; distance > 0; distance /= 2) {
      T other = exchange(value, rank ^ distance);
      value = combine(value, other);
    }
    return value;
  }

  /// Turns a bit for each lane into a bit for each rank.
  u32 by_rank(u32 bits) const {
    u32 packed = 0;
    for (u32 rest = lanes, i = 0; rest; rest &= rest - 1, ++i) packed |= u32{(bits & rest & -rest) != 0} << i;
    return packed;
  }

  Kind kind;
  u64 rank, size;
  u32 lanes = ~0U;
  u32 part = 0, parts = 1;  ///< Its place in the group that it was split from.
};

}  // namespace gangway_kernel

namespace cooperative_groups {

#define GANGWAY_OPERATION(name, result)             \
  template <class T>                                \
  struct name {                                     \
    T operator()(T a, T b) const { return result; } \
  };
GANGWAY_OPERATION(plus, a + b)
GANGWAY_OPERATION(less, b < a ? b : a)
GANGWAY_OPERATION(greater, a < b ? b : a)
GANGWAY_OPERATION(bit_and, a& b)
GANGWAY_OPERATION(bit_or, a | b)
GANGWAY_OPERATION(bit_xor, a ^ b)

struct thread_group {
  unsigned long long thread_rank() const { return __group.rank; }
  unsigned long long num_threads() const { return __group.size; }
  unsigned long long size() const { return __group.size; }
  void sync() const { __group.sync(); }

  gangway_kernel::Group __group;
};

struct thread_block : thread_group {
  static dim3 group_index() { return blockIdx; }
  static dim3 thread_index() { return threadIdx; }
  static dim3 group_dim() { return blockDim; }
  static dim3 dim_threads() { return blockDim; }
  static unsigned thread_rank() { return gangway_kernel::rank_in_block(); }
  static unsigned num_threads() { return blockDim.x * blockDim.y * blockDim.z; }
  static unsigned size() { return num_threads(); }
  static void sync() { __syncthreads(); }

  struct arrival_token {};
  arrival_token barrier_arrive() const { return {}; }
  void barrier_wait(arrival_token&&) const { sync(); }
};

struct grid_group : thread_group {
  bool is_valid() const { return false; }
  static dim3 block_index() { return blockIdx; }
  static dim3 group_dim() { return gridDim; }
  static dim3 dim_blocks() { return gridDim; }
  static dim3 dim_threads() {
    return {gridDim.x * blockDim.x, gridDim.y * blockDim.y, gridDim.z * blockDim.z};
  }
  static dim3 thread_index() {
    return {blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y,
            blockIdx.z * blockDim.z + threadIdx.z};
  }
  static unsigned long long block_rank() {
    return (1ULL * blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  }
  static unsigned long long num_blocks() { return 1ULL * gridDim.x * gridDim.y * gridDim.z; }
  static unsigned long long thread_rank() {
    return block_rank() * thread_block::size() + thread_block::thread_rank();
  }
  static unsigned long long num_threads() { return num_blocks() * thread_block::size(); }
  static unsigned long long size() { return num_threads(); }
};

/// What tiles and coalesced groups share.
struct __partition : thread_group {
  unsigned thread_rank() const { return __group.rank; }
  unsigned num_threads() const { return __group.size; }
  unsigned size() const { return __group.size; }
  unsigned meta_group_rank() const { return __group.part; }
  unsigned meta_group_size() const { return __group.parts; }

  template <class T>
  T shfl(T value, unsigned source) const {
    return __group.exchange(value, source);
  }
  template <class T>
  T shfl_up(T value, unsigned delta) const {
    return __group.exchange(value, __group.rank - delta);
  }
  template <class T>
  T shfl_down(T value, unsigned delta) const {
    return __group.exchange(value, __group.rank + delta);
  }

  int any(int vote) const {
    bit_or<int> either;
    return size() > 32 ? __group.reduce(int{vote != 0}, either) : __any_sync(__group.lanes, vote);
  }
  int all(int vote) const { return !any(!vote); }
  unsigned ballot(int vote) const { return __group.by_rank(__ballot_sync(__group.lanes, vote)); }
  template <class T>
  unsigned match_any(T value) const {
    return __group.by_rank(__match_any_sync(__group.lanes, value));
  }
  template <class T>
  unsigned match_all(T value, int& same) const {
    return __group.by_rank(__match_all_sync(__group.lanes, value, &same));
  }
};

struct coalesced_group : __partition {};

template <unsigned Size, class Parent = void>
struct thread_block_tile : __partition {
  static_assert(Size > 0 && Size <= 1024 && (Size & (Size - 1)) == 0, "a tile's size is a power of two");

  explicit thread_block_tile(const gangway_kernel::Group& group) : __partition{{group}} {}
  template <class Other>
  thread_block_tile(const thread_block_tile<Size, Other>& other) : __partition(other) {}

  static constexpr unsigned num_threads() { return Size; }
  static constexpr unsigned size() { return Size; }

  template <class T>
  T shfl(T value, unsigned source) const {
    return __group.exchange(value, source % Size);
  }
  template <class T>
  T shfl_xor(T value, unsigned bits) const {
    return __group.exchange(value, __group.rank ^ bits);
  }
};

template <unsigned MaxBlockSize = 1024>
struct block_tile_memory {};

inline thread_block this_thread_block() {
  return {{{gangway_kernel::Group::whole_block, thread_block::thread_rank(), thread_block::size()}}};
}
template <unsigned MaxBlockSize>
thread_block this_thread_block(block_tile_memory<MaxBlockSize>&) {
  return this_thread_block();
}

inline grid_group this_grid() {
  return {{{gangway_kernel::Group::whole_grid, grid_group::thread_rank(), grid_group::size()}}};
}

inline coalesced_group coalesced_threads(unsigned site = __builtin_LINE()) {
  return {{{gangway_kernel::Group::of_lanes(__activemask(site))}}};
}

template <unsigned Size, class Parent>
thread_block_tile<Size, Parent> tiled_partition(const Parent& parent) {
  return thread_block_tile<Size, Parent>(parent.__group.tile(Size));
}
inline thread_group tiled_partition(const thread_group& parent, unsigned size) {
  return {parent.__group.tile(size)};
}
inline coalesced_group tiled_partition(const coalesced_group& parent, unsigned size) {
  return {{{parent.__group.tile(size)}}};
}
inline thread_block_tile<1> this_thread() { return tiled_partition<1>(this_thread_block()); }

inline coalesced_group binary_partition(const __partition& parent, bool side) {
  return {{{gangway_kernel::Group::of_lanes(__match_any_sync(parent.__group.lanes, side), side, 2)}}};
}

/// The parts are numbered in the order of their first threads.
template <class Label>
coalesced_group labeled_partition(const __partition& parent, Label label) {
  const unsigned lanes = __match_any_sync(parent.__group.lanes, label), first = lanes & -lanes;
  const unsigned firsts = __ballot_sync(parent.__group.lanes, first >> thread_block::thread_rank() % 32 & 1);
  return {{{gangway_kernel::Group::of_lanes(lanes, __popc(firsts & (first - 1)), __popc(firsts))}}};
}

inline void sync(const thread_group& group) { group.sync(); }
template <class Group>
auto thread_rank(const Group& group) {
  return group.thread_rank();
}
template <class Group>
auto group_size(const Group& group) {
  return group.size();
}

template <class T, class Combine>
auto reduce(const __partition& group, T value, Combine combine) {
  return group.__group.reduce(value, combine);
}
template <class T, class Combine>
auto reduce(const coalesced_group& group, T value, Combine combine) {
  return group.__group.reduce(value, combine, true);
}

template <class T, class Combine>
void reduce_store_async(const __partition& group, T* result, gangway_kernel::Plain<T> value,
                        Combine combine) {
  value = group.__group.reduce(value, combine);
  if (group.thread_rank() == 0) *result = value;
}

template <class T, class Combine = plus<T>>
T inclusive_scan(const __partition& group, T value, Combine combine = {}) {
  return group.__group.scan(value, combine);
}

template <class T, class Combine = plus<T>>
T exclusive_scan(const __partition& group, T value, Combine combine = {}) {
  value = group.shfl_up(group.__group.scan(value, combine), 1);
  return group.thread_rank() ? value : T{};
}

template <class Function, class... Arguments>
void invoke_one(const thread_group& group, Function&& function, Arguments&&... arguments) {
  if (group.thread_rank() == 0) function(static_cast<Arguments&&>(arguments)...);
}

template <class Function, class... Arguments>
auto invoke_one_broadcast(const __partition& group, Function&& function, Arguments&&... arguments) {
  decltype(function(static_cast<Arguments&&>(arguments)...)) result{};
  if (group.thread_rank() == 0) result = function(static_cast<Arguments&&>(arguments)...);
  return group.shfl(result, 0);
}

/// Each thread copies its share at once, so waiting for the copy is waiting for the others.
inline void memcpy_async(const thread_group& group, void* destination, const void* source, size_t bytes) {
  for (size_t i = group.thread_rank(); i < bytes; i += group.size())
    static_cast<char*>(destination)[i] = static_cast<const char*>(source)[i];
}
template <class T>
void memcpy_async(const thread_group& group, T* destination, size_t room, const T* source, size_t count) {
  memcpy_async(group, destination, source, min(room, count) * sizeof(T));
}
inline void wait(const thread_group& group) { group.sync(); }
template <unsigned stages>
void wait_prior(const thread_group& group) {
  group.sync();
}

}  // namespace cooperative_groups
