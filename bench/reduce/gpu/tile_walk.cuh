#pragma once

// Our best reduction on the GPU: one launch of blocks that all fit on it at once. They take tiles
// from a shared counter, so the GPU reads one compact window of memory and no block finishes late.
// Each posts its result straight to the host, which saves a second pass over them on the GPU.
//
// An Operator is a Reduction's Rule that holds what one thread has found so far. It also has:
//   padding            eight bytes of values that change no result
//   add(value, index)  for one element
//   add(share, index)  for a Share whose first element has that index; later ones come later
//   result()

#include <cub/warp/warp_reduce.cuh>

#include "bench/reduce/gpu/tile_reduction.cuh"

namespace saturate::reduce::tiles {

/// One thread's vectors of a tile, which lie `block_threads` apart.
struct Share {
  uint4 vectors[loads_in_flight];
};

template <std::uint64_t Padding>
__device__ __forceinline__ Share load_share(const uint4* tile, unsigned count) {
  constexpr auto low = static_cast<unsigned>(Padding);
  constexpr auto high = static_cast<unsigned>(Padding >> 32);
  Share share;
#pragma unroll
  for (unsigned load = 0; load < loads_in_flight; ++load) {
    const unsigned index = load * block_threads + threadIdx.x;
    share.vectors[load] = index < count ? __ldcg(tile + index) : uint4{low, high, low, high};
  }
  return share;
}

/// The result of the block, in its first thread. cub::BlockReduce takes the warps one by one.
template <class Operator, class Result>
__device__ __forceinline__ Result block_result(Result result) {
  static_assert(block_threads <= warp_threads * warp_threads);
  using WarpReduce = cub::WarpReduce<Result>;
  __shared__ typename WarpReduce::TempStorage storage[warp_threads];
  __shared__ Result warp_results[warp_threads];
  const auto combine = [](Result one, Result other) { return Operator::combine(one, other); };
  const unsigned warp = threadIdx.x / warp_threads;
  result = WarpReduce(storage[warp]).Reduce(result, combine);
  if (threadIdx.x % warp_threads == 0) warp_results[warp] = result;
  __syncthreads();
  if (warp != 0) return result;
  const bool has_warp = threadIdx.x < blockDim.x / warp_threads;
  return WarpReduce(storage[warp])
      .Reduce(has_warp ? warp_results[threadIdx.x] : Operator::none(), combine);
}

/// The calling block's part of a tiling.
template <class Operator>
__device__ __forceinline__ void post_block_result(const TilingFor<Operator>& tiling,
                                                  Operator found) {
  using T = typename Operator::Value;
  __shared__ unsigned next_tile[2];  // used in turn, so that one barrier to a tile is enough

  tiling.vectors.template for_each_edge<T>([&](std::size_t position) {
    found.add(tiling.values[position / sizeof(T)], position / sizeof(T));
  });
  const std::size_t head = tiling.vectors.head / sizeof(T);
  const auto* const body = reinterpret_cast<const uint4*>(tiling.values + head);
  const unsigned tiles = tiling.tiles;
  for (unsigned tile = blockIdx.x, turn = 0; tile < tiles; tile = next_tile[turn], turn ^= 1) {
    // There is one increment for each tile, so the counter wraps to 0 for the next tiling.
    if (threadIdx.x == 0) {
      next_tile[turn] =
          tiles > tiling.blocks ? tiling.blocks + atomicInc(tiling.tiles_taken, tiles - 1) : tiles;
    }
    const std::size_t first = std::size_t{tile} * tile_vectors;
    const std::size_t count = min(tiling.vectors.count - first, std::size_t{tile_vectors});
    found.add(load_share<Operator::padding>(body + first, static_cast<unsigned>(count)),
              head + (first + threadIdx.x) * Unpacked<T>::count);
    __syncthreads();
  }
  const auto result = block_result<Operator>(found.result());
  if (threadIdx.x == 0)
    Mailbox<typename Operator::Result>::post(tiling.block_results + blockIdx.x, result);
}

// Without the 1, the compiler saves registers by keeping fewer loads in flight.
template <class Operator>
__global__ void __launch_bounds__(block_threads, 1)
    reduce_tiles(TilingFor<Operator> tiling, Operator start) {
  post_block_result(tiling, start);
}

template <class Operator>
void launch(const Gpu& gpu, const TilingFor<Operator>& tiling, const Operator& start) {
  reduce_tiles<<<tiling.blocks, tiling.threads, 0, gpu.stream()>>>(tiling, start);
  CUDA_CHECK(cudaGetLastError());
}

}  // namespace saturate::reduce::tiles
