// The CUDA runtime's own fill.

#include "bench/fill/family.hpp"
#include "common/cuda/gpu.cuh"

namespace saturate::fill {
namespace {

void runtime_fill(Gpu& gpu, Target to, std::byte value) {
  check(cudaMemsetAsync(to.data(), std::to_integer<int>(value), to.size(), gpu.stream()));
  gpu.wait();
}

const Registration registration = variant<Gpu>({.name = "runtime"}, runtime_fill);

}  // namespace
}  // namespace saturate::fill
