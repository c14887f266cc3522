#pragma once

#include <cstddef>

#include "common/base/units.hpp"
#include "common/runtime/cuda/gpu.cuh"

namespace saturate {

/// The loads of a kernel that reads and writes far more than the L2 holds. Marked as the last to be
/// evicted, they make it 1 to 5% faster, whether or not the call before read the same data.
class LongReads {
 public:
  /// Ordinary loads.
  LongReads() = default;

  /// For less data, `finish` would cost more than the marks gain.
  LongReads(const Gpu& gpu, std::size_t bytes)
      : marked_(bytes >= 512 * MiB && gpu.can_unmark_l2()) {}

#ifdef __CUDACC__
  [[nodiscard]] __device__ uint4 operator()(const uint4* from) const {
#if __CUDA_ARCH__ >= 800
    if (marked_) {
      uint4 vector;
      asm volatile(
          "{ .reg .b64 policy; createpolicy.fractional.L2::evict_last.b64 policy;"
          "ld.global.nc.L2::cache_hint.v4.u32 {%0, %1, %2, %3}, [%4], policy; }"
          : "=r"(vector.x), "=r"(vector.y), "=r"(vector.z), "=r"(vector.w)
          : "l"(from));
      return vector;
    }
#endif
    return __ldg(from);
  }
#endif

  /// Waits for the kernel and takes the marks off, so that they neither help nor hinder the next.
  void finish(const Gpu& gpu) const {
    gpu.wait();
    if (marked_) CUDA_CHECK(cudaCtxResetPersistingL2Cache());
  }

 private:
  bool marked_ = false;
};

}  // namespace saturate
