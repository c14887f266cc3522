#pragma once

// From Hopper on, a kernel's blocks can take their places while the kernel before it runs out, and
// wait there for its results. That hides their launch.

#include <algorithm>

#include "common/runtime/cuda/gpu.cuh"

namespace saturate {

/// For the earlier kernel. Once all its blocks have called this, the later one's may start.
__device__ inline void offer_handover() {
#if __CUDA_ARCH__ >= 900
  cudaTriggerProgrammaticLaunchCompletion();
#endif
}

/// For the later kernel. It returns when the earlier one has ended, and its writes are visible.
__device__ inline void await_handover() {
#if __CUDA_ARCH__ >= 900
  cudaGridDependencySynchronize();
#endif
}

/// Launches a kernel that calls `await_handover` before it touches memory.
template <class... Arguments>
void launch_for_handover(const Gpu& gpu, void (*kernel)(Arguments...), unsigned blocks,
                         unsigned threads, Arguments... arguments) {
  cudaLaunchAttribute early{.id = cudaLaunchAttributeProgrammaticStreamSerialization};
  early.val.programmaticStreamSerializationAllowed = 1;
  cudaLaunchConfig_t launch{.gridDim = blocks, .blockDim = threads};
  launch.stream = gpu.stream();
  launch.attrs = &early;
  // Code for an older GPU runs on Hopper too, and would not wait.
  launch.numAttrs = std::min({__CUDA_ARCH_LIST__}) >= 900 ? 1 : 0;
  CUDA_CHECK(cudaLaunchKernelEx(&launch, kernel, arguments...));
}

}  // namespace saturate
