// The textbook reduction: a sum for each block by a tree in shared memory, copied back and added
// on the host.

#include <algorithm>
#include <numeric>

#include "bench/reduce/family.hpp"
#include "common/runtime/cuda/gpu.cuh"

namespace saturate::reduce {
namespace {

constexpr unsigned block_threads = 256;
constexpr unsigned blocks_per_multiprocessor = 8;

template <class T>
__global__ void sum_blocks(const T* values, std::size_t count, Sum<T>* block_sums) {
  __shared__ Sum<T> sums[block_threads];
  Sum<T> sum{};
  for (std::size_t i = grid_index(); i < count; i += grid_size()) sum += values[i];
  sums[threadIdx.x] = sum;
  for (unsigned half = block_threads / 2; half > 0; half /= 2) {
    __syncthreads();
    if (threadIdx.x < half) sums[threadIdx.x] += sums[threadIdx.x + half];
  }
  if (threadIdx.x == 0) block_sums[blockIdx.x] = sums[0];
}

template <class T>
class TwoPass {
 public:
  TwoPass(Gpu& gpu, std::size_t bytes)
      : gpu_(gpu),
        blocks_(static_cast<unsigned>(
            std::min<std::size_t>(divide_up(bytes / sizeof(T), block_threads),
                                  gpu.multiprocessors() * blocks_per_multiprocessor))),
        on_device_(device_array<Sum<T>>(blocks_)),
        on_host_(pinned_array<Sum<T>>(blocks_)) {}

  Sum<T> operator()(std::span<const T> values) {
    sum_blocks<<<blocks_, block_threads, 0, gpu_.stream()>>>(values.data(), values.size(),
                                                             on_device_.get());
    CUDA_CHECK(cudaMemcpyAsync(on_host_.get(), on_device_.get(), blocks_ * sizeof(Sum<T>),
                               cudaMemcpyDeviceToHost, gpu_.stream()));
    gpu_.wait();
    return std::accumulate(on_host_.get(), on_host_.get() + blocks_, Sum<T>{});
  }

 private:
  const Gpu& gpu_;
  unsigned blocks_;
  DeviceArray<Sum<T>> on_device_;
  PinnedArray<Sum<T>> on_host_;
};

Variant two_pass() {
  Variant textbook{.name = "two_pass", .role = Role::teaching};
  textbook.sums_f32_in_double = true;
  return variant<Gpu, TwoPass>(textbook);
}

const Registration registration = two_pass();

}  // namespace
}  // namespace saturate::reduce
