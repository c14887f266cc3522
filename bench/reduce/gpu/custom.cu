// Our best sum: one launch of blocks that all stay resident. They take tiles from a shared
// counter, so the GPU reads one compact window of memory and no block finishes late. Each posts
// its sum straight to the host, which saves a second pass over them on the GPU.

#include <cub/block/block_reduce.cuh>

#include <algorithm>

#include "bench/reduce/gpu/quick_sum.cuh"
#include "common/cuda/mailbox.cuh"
#include "common/cuda/vectors.cuh"

namespace saturate::reduce {
namespace {

constexpr unsigned block_threads = 512;
constexpr unsigned blocks_per_multiprocessor = 2;
constexpr unsigned loads_in_flight = 8;  // for each thread
constexpr unsigned tile_vectors = block_threads * loads_in_flight;

/// This thread's share of a tile that has `count` vectors. A float passes through at most 3 + 7
/// roundings here before it reaches a double: under 1e-6, at any length.
template <class T>
__device__ __forceinline__ QuickSum<T> sum_tile(const uint4* tile, unsigned count) {
  uint4 loaded[loads_in_flight];
#pragma unroll
  for (unsigned load = 0; load < loads_in_flight; ++load) {
    const unsigned index = load * block_threads + threadIdx.x;
    loaded[load] = index < count ? __ldcs(tile + index) : uint4{};
  }
  QuickSum<T> sum{};
#pragma unroll
  for (const uint4& vector : loaded) {
    T elements[vector_bytes / sizeof(T)];
    memcpy(elements, &vector, vector_bytes);
    QuickSum<T> vector_sum{};
    for (const T element : elements) vector_sum += element;
    sum += vector_sum;
  }
  return sum;
}

template <class T>
__global__ void __launch_bounds__(block_threads, blocks_per_multiprocessor)
    sum_tiles(const T* values, Vectors vectors, unsigned tiles, unsigned* tiles_taken,
              Sum<T>* block_sums) {
  using BlockReduce = cub::BlockReduce<Sum<T>, block_threads>;
  __shared__ typename BlockReduce::TempStorage reduce_storage;
  __shared__ unsigned next_tile[2];  // used in turn, so that one barrier to a tile is enough

  Sum<T> sum{};
  vectors.for_each_edge<T>([&](std::size_t position) { sum += values[position / sizeof(T)]; });
  const auto* const body = reinterpret_cast<const uint4*>(values + vectors.head / sizeof(T));
  for (unsigned tile = blockIdx.x, turn = 0; tile < tiles; tile = next_tile[turn], turn ^= 1) {
    // There is one increment for each tile, so the counter wraps to 0 for the next launch.
    if (threadIdx.x == 0) {
      next_tile[turn] = tiles > gridDim.x ? gridDim.x + atomicInc(tiles_taken, tiles - 1) : tiles;
    }
    const std::size_t first = std::size_t{tile} * tile_vectors;
    const std::size_t left = vectors.count - first;
    sum += left >= tile_vectors ? sum_tile<T>(body + first, tile_vectors)
                                : sum_tile<T>(body + first, static_cast<unsigned>(left));
    __syncthreads();
  }
  sum = BlockReduce(reduce_storage).Sum(sum);
  if (threadIdx.x == 0) block_sums[blockIdx.x] = sum;
}

template <class T>
class Custom {
 public:
  Custom(Gpu& gpu, std::size_t /*count*/)
      : max_blocks_(gpu.multiprocessors() * blocks_per_multiprocessor),
        tiles_taken_(device_array<unsigned>(1)),
        block_sums_(gpu, max_blocks_) {
    check(cudaMemsetAsync(tiles_taken_.get(), 0, sizeof(unsigned), gpu.stream()));
  }

  Sum<T> operator()(Gpu& gpu, std::span<const T> values) {
    const Vectors vectors(values.data(), values.size_bytes());
    const unsigned tiles = vectors.blocks(tile_vectors);
    const unsigned blocks = std::min(tiles, max_blocks_);
    sum_tiles<<<blocks, block_threads, 0, gpu.stream()>>>(
        values.data(), vectors, tiles, tiles_taken_.get(), block_sums_.open(blocks));
    check(cudaGetLastError());
    Sum<T> sum{};
    for (unsigned block = 0; block < blocks; ++block) sum += block_sums_.receive(block);
    return sum;
  }

 private:
  unsigned max_blocks_;
  DeviceArray<unsigned> tiles_taken_;
  Mailbox<Sum<T>> block_sums_;
};

const Registration registration = variant<Gpu, Custom>({.name = "custom"});

}  // namespace
}  // namespace saturate::reduce
