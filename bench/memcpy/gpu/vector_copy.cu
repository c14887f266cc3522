#include "bench/memcpy/gpu/vector_copy.cuh"

namespace saturate::copy {
namespace {

constexpr unsigned block_threads = 128;

__global__ void __launch_bounds__(block_threads) copy_vectors(VectorCopy copy) {
  copy(grid_index());
}

}  // namespace

void kernel_copy(Gpu& gpu, Target to, Source from) {
  const VectorCopy copy(to, from);
  copy_vectors<<<copy.blocks(block_threads), block_threads, 0, gpu.stream()>>>(copy);
  gpu.wait();
}

}  // namespace saturate::copy
