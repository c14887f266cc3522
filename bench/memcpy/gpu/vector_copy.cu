#include "bench/memcpy/gpu/vector_copy.cuh"

namespace saturate::copy {
namespace {

constexpr unsigned block_threads = 128;

__global__ void __launch_bounds__(block_threads) copy_vectors(VectorCopy copy) {
  copy(grid_index());
}

}  // namespace

void kernel_copy(Gpu& gpu, Target to, Source from, LongReads read) {
  const VectorCopy copy(to, from, read);
  copy_vectors<<<copy.blocks(block_threads), block_threads, 0, gpu.stream()>>>(copy);
  read.finish(gpu);
}

}  // namespace saturate::copy
