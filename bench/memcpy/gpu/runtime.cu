// The CUDA runtime's own copy.

#include "bench/memcpy/family.hpp"
#include "common/cuda/gpu.cuh"

namespace saturate::copy {
namespace {

void runtime_copy(Gpu& gpu, Target to, Source from) {
  check(
      cudaMemcpyAsync(to.data(), from.data(), from.size(), cudaMemcpyDeviceToDevice, gpu.stream()));
  gpu.wait();
}

const Registration registration = variant<Gpu>({.name = "runtime"}, runtime_copy);

}  // namespace
}  // namespace saturate::copy
