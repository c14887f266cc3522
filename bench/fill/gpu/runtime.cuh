#pragma once

#include "bench/fill/family.hpp"
#include "common/runtime/cuda/gpu.cuh"

namespace saturate::fill {

inline void runtime_fill(Gpu& gpu, Target to, std::byte value) {
  CUDA_CHECK(cudaMemsetAsync(to.data(), std::to_integer<int>(value), to.size(), gpu.stream()));
  gpu.wait();
}

}  // namespace saturate::fill
