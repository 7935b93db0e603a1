// Cooperative groups, in blocks of 128 threads.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

#include "row.cuh"

namespace cg = cooperative_groups;

__device__ unsigned digits(dim3 v) { return v.x + 100 * v.y + 10000 * v.z; }

// Rows add as many results as they have threads, so several share one.
template <class... T>
__device__ int mix(T... values) {
  unsigned hash = 0;
  ((hash = hash * 1009 + values), ...);
  return hash;
}

// Takes a group of any kind.
__device__ int sum_through(cg::thread_group group, int* cells, int value) {
  const int rank = group.thread_rank();
  for (int half = group.size() / 2; half > 0; half /= 2) {
    cells[rank] = value;
    group.sync();
    if (rank < half) value += cells[rank + half];
    cg::sync(group);
  }
  return value;
}

template <class Group>
__device__ void add_collectives(Row<int>& row, const Group& group, int value) {
  row.add(mix(group.thread_rank(), group.size(), group.meta_group_rank(), group.meta_group_size()));
  row.add(mix(group.shfl(value, group.size() - 1), group.any(value % 16 == 0), group.all(value % 16)));
  row.add(mix(cg::reduce(group, value, cg::plus<int>()), cg::reduce(group, value, cg::less<int>()),
              cg::reduce(group, value, cg::greater<int>()), cg::reduce(group, value, cg::bit_xor<int>())));
  row.add(mix(cg::inclusive_scan(group, value), cg::exclusive_scan(group, value),
              cg::inclusive_scan(group, value, [](int a, int b) { return a | b; })));
}

template <class Group>
__device__ void add_warp_collectives(Row<int>& row, const Group& group, int value) {
  add_collectives(row, group, value);
  const int above = group.shfl_down(value, 2), below = group.shfl_up(value, 1);
  int same;
  const unsigned all = group.match_all(value >> 20, same);
  row.add(mix(group.thread_rank() + 2 < group.size() ? above : 0, group.thread_rank() ? below : 0));
  row.add(mix(group.ballot(value & 1), group.match_any(value & 3), all, same));
  row.add(__float_as_int(cg::reduce(group, 1 / (value + 0.5f), cg::plus<float>())));
}

extern "C" __global__ void blocks(int* output) {
  __shared__ int cells[128], copy[128];
  const cg::thread_block block = cg::this_thread_block();
  const cg::grid_group grid = cg::this_grid();
  const int rank = block.thread_rank(), value = scramble(grid.thread_rank()) >> 16;
  Row<int> row(output);
  row.add(mix(block.size(), digits(block.group_index()), digits(block.thread_index()),
              digits(block.group_dim())));
  row.add(
      mix(grid.size(), grid.block_rank(), grid.num_blocks(), digits(grid.thread_index()), grid.is_valid()));
  row.add(sum_through(block, cells, value));
  row.add(sum_through(cg::tiled_partition(block, 16), cells + rank / 16 * 16, value));
  block.sync();
  cells[rank] = value;
  block.barrier_wait(block.barrier_arrive());
  cg::invoke_one(block, [&](int more) { cells[5] += more; }, 7);
  block.sync();
  cg::memcpy_async(block, copy, cells, sizeof cells);
  cg::wait(block);
  row.add(copy[127 - rank]);
}

extern "C" __global__ void tiles(int* output) {
  __shared__ cg::block_tile_memory<128> scratch;
  const cg::thread_block block = cg::this_thread_block(scratch);
  const int value = scramble(block.thread_rank()) >> 16;
  Row<int> row(output);
  const cg::thread_block_tile<32> warp = cg::tiled_partition<32>(block);
  const auto four = cg::tiled_partition<4>(warp);
  add_warp_collectives(row, warp, value);
  add_warp_collectives(row, four, value);
  add_collectives(row, cg::tiled_partition<64>(block), value);
  const double3 wide = four.shfl_xor(make_double3(1, 2, value), 3);
  row.add(mix(int(wide.z), four.shfl(value, 6), four.shfl_down(value, 3), cg::this_thread().size()));
  row.add(cg::invoke_one_broadcast(four, [&] { return four.meta_group_rank(); }));
}

extern "C" __global__ void partitions(int* output) {
  const auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  const int value = scramble(thread_rank()) >> 16;
  Row<int> row(output);
  const cg::coalesced_group side = cg::binary_partition(warp, value % 3 == 0);
  add_warp_collectives(row, side, value);
  add_warp_collectives(row, cg::labeled_partition(warp, value % 5), value);
  add_warp_collectives(row, cg::tiled_partition(side, 4), value);
}

// Whoever is active shares one atomic, and each still gets a place of its own.
extern "C" __global__ void compact(int* count, int* kept) {
  const int rank = cg::this_grid().thread_rank();
  if (rank % 3 != 0) return;
  const cg::coalesced_group active = cg::coalesced_threads();
  const int first = active.shfl(active.thread_rank() == 0 ? atomicAdd(count, active.size()) : 0, 0);
  kept[first + active.thread_rank()] = rank;
}
