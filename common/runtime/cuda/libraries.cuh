#pragma once

#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <cstddef>

#include "common/runtime/cuda/gpu.cuh"
#include "saturate/floats.hpp"

// What CUB and Thrust need to be at their best.
namespace saturate {

/// As CUDA's own types, since CUB loads whole vectors only of those that it knows.
template <class T>
[[nodiscard]] const T* native(const T* values) {
  return values;
}
[[nodiscard]] inline const __half* native(const F16* values) {
  return reinterpret_cast<const __half*>(values);
}
[[nodiscard]] inline const __nv_bfloat16* native(const Bf16* values) {
  return reinterpret_cast<const __nv_bfloat16*>(values);
}

/// Scratch space for a call of CUB that always has the same shape. The first allocates it.
class CubScratch {
 public:
  /// `call(scratch, bytes)` only tells how much it needs if `scratch` is null.
  template <class Call>
  void use(const Gpu& gpu, const Call& call) {
    if (!block_) {
      call(nullptr, bytes_);
      block_ = device_array<std::byte>(bytes_);
      // CUB reads the padding of what it keeps here, which compute-sanitizer would report.
      CUDA_CHECK(cudaMemsetAsync(block_.get(), 0, bytes_, gpu.stream()));
    }
    call(block_.get(), bytes_);
  }

 private:
  DeviceArray<std::byte> block_;
  std::size_t bytes_ = 1;
};

}  // namespace saturate
