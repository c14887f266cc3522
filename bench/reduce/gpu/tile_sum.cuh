#pragma once

// Our best sum on the GPU: one launch of blocks that all fit on it at once. They take tiles from a
// shared counter, so the GPU reads one compact window of memory and no block finishes late. Each
// posts its sum straight to the host, which saves a second pass over them on the GPU.

#include <cub/warp/warp_reduce.cuh>

#include <algorithm>
#include <utility>

#include "bench/reduce/sum.hpp"
#include "common/runtime/cuda/mailbox.cuh"
#include "common/runtime/cuda/vectors.cuh"

namespace saturate::reduce {

/// What a sum does to an array of values before it adds them: nothing.
struct AsTheyAre {
  template <class Values>
  __device__ void operator()(Values& /*values*/) const {}
};

namespace tiles {

// One block to a multiprocessor. More loads in flight spread the reads over more DRAM pages, and
// with smaller tiles the counter holds up its slice of the L2.
constexpr unsigned block_threads = 1024;
constexpr unsigned loads_in_flight = 4;  // for each thread
constexpr unsigned tile_vectors = block_threads * loads_in_flight;
constexpr unsigned warp_threads = 32;

/// This thread's share of a tile that has `count` vectors. A float passes through at most 3 + 3
/// roundings here before it reaches a double: under 1e-6, at any length.
template <class T, class Work>
__device__ __forceinline__ QuickSum<T> sum_tile(const uint4* tile, unsigned count,
                                                const Work& work) {
  constexpr unsigned per_vector = vector_bytes / sizeof(T);
  T values[loads_in_flight * per_vector];
#pragma unroll
  for (unsigned load = 0; load < loads_in_flight; ++load) {
    const unsigned index = load * block_threads + threadIdx.x;
    const uint4 vector = index < count ? __ldcg(tile + index) : uint4{};
    memcpy(values + load * per_vector, &vector, vector_bytes);
  }
  work(values);
  QuickSum<T> sum{};
#pragma unroll
  for (unsigned load = 0; load < loads_in_flight; ++load) {
    QuickSum<T> vector_sum{};
    for (unsigned i = 0; i < per_vector; ++i) vector_sum += values[load * per_vector + i];
    sum += vector_sum;
  }
  return sum;
}

/// The sum over the block, in its first thread. cub::BlockReduce adds the warps one by one.
template <class Value>
__device__ __forceinline__ Value block_sum(Value value) {
  static_assert(block_threads <= warp_threads * warp_threads);
  using WarpReduce = cub::WarpReduce<Value>;
  __shared__ typename WarpReduce::TempStorage storage[warp_threads];
  __shared__ Value warp_sums[warp_threads];
  const unsigned warp = threadIdx.x / warp_threads;
  value = WarpReduce(storage[warp]).Sum(value);
  if (threadIdx.x % warp_threads == 0) warp_sums[warp] = value;
  __syncthreads();
  if (warp != 0) return value;
  const bool has_warp = threadIdx.x < blockDim.x / warp_threads;
  return WarpReduce(storage[warp]).Sum(has_warp ? warp_sums[threadIdx.x] : Value{});
}

template <class T>
struct Tiling {
  const T* values;
  Vectors vectors;
  unsigned tiles;
  unsigned blocks;
  unsigned threads;  // of a block: all, or one for each vector
  unsigned* tiles_taken;
  volatile Sum<T>* block_sums;
};

/// The calling block's part of a tiling.
template <class T, class Work>
__device__ __forceinline__ void post_block_sum(const Tiling<T>& tiling, const Work& work) {
  __shared__ unsigned next_tile[2];  // used in turn, so that one barrier to a tile is enough

  Sum<T> sum{};
  tiling.vectors.template for_each_edge<T>([&](std::size_t position) {
    T value[]{tiling.values[position / sizeof(T)]};
    work(value);
    sum += value[0];
  });
  const auto* const body =
      reinterpret_cast<const uint4*>(tiling.values + tiling.vectors.head / sizeof(T));
  const unsigned tiles = tiling.tiles;
  for (unsigned tile = blockIdx.x, turn = 0; tile < tiles; tile = next_tile[turn], turn ^= 1) {
    // There is one increment for each tile, so the counter wraps to 0 for the next tiling.
    if (threadIdx.x == 0) {
      next_tile[turn] =
          tiles > tiling.blocks ? tiling.blocks + atomicInc(tiling.tiles_taken, tiles - 1) : tiles;
    }
    const std::size_t first = std::size_t{tile} * tile_vectors;
    const std::size_t count = min(tiling.vectors.count - first, std::size_t{tile_vectors});
    sum += sum_tile<T>(body + first, static_cast<unsigned>(count), work);
    __syncthreads();
  }
  sum = block_sum(sum);
  if (threadIdx.x == 0) tiling.block_sums[blockIdx.x] = sum;
}

// Without the 1, the compiler saves registers by keeping fewer loads in flight.
template <class T, class Work>
__global__ void __launch_bounds__(block_threads, 1) sum_tiles(Tiling<T> tiling, Work work) {
  post_block_sum(tiling, work);
}

}  // namespace tiles

/// Sums anything that the GPU can read, on the stream of `gpu`.
template <class T>
class TileSum {
 public:
  explicit TileSum(const Gpu& gpu)
      : gpu_(gpu),
        max_blocks_(gpu.multiprocessors()),
        tiles_taken_(device_array<unsigned>(1)),
        block_sums_(gpu, max_blocks_) {
    CUDA_CHECK(cudaMemsetAsync(tiles_taken_.get(), 0, sizeof(unsigned), gpu.stream()));
  }

  /// Expects the sums of a kernel that does this tiling. The sum before must have been taken.
  [[nodiscard]] tiles::Tiling<T> open(std::span<const T> values) {
    const Vectors vectors(values.data(), values.size_bytes());
    const unsigned count = vectors.blocks(tiles::tile_vectors);
    blocks_ = std::min(count, max_blocks_);
    const unsigned warps =
        std::min(vectors.blocks(tiles::warp_threads), tiles::block_threads / tiles::warp_threads);
    return {values.data(),
            vectors,
            count,
            blocks_,
            warps * tiles::warp_threads,
            tiles_taken_.get(),
            block_sums_.open(blocks_)};
  }

  template <class Work = AsTheyAre>
  void start(std::span<const T> values, const Work& work = {}) {
    const tiles::Tiling<T> tiling = open(values);
    tiles::sum_tiles<<<tiling.blocks, tiling.threads, 0, gpu_.stream()>>>(tiling, work);
    CUDA_CHECK(cudaGetLastError());
  }

  /// Waits for the first block's sum. False if the stream runs dry without it.
  [[nodiscard]] bool arrives() const { return block_sums_.arrives(0); }

  /// Waits for the sum that was started; 0 if there is none.
  [[nodiscard]] Sum<T> take() {
    Sum<T> sum{};
    const unsigned blocks = std::exchange(blocks_, 0);
    for (unsigned block = 0; block < blocks; ++block) sum += block_sums_.receive(block);
    return sum;
  }

  [[nodiscard]] Sum<T> operator()(std::span<const T> values) {
    start(values);
    return take();
  }

 private:
  const Gpu& gpu_;
  unsigned max_blocks_;
  unsigned blocks_ = 0;
  DeviceArray<unsigned> tiles_taken_;
  Mailbox<Sum<T>> block_sums_;
};

}  // namespace saturate::reduce
