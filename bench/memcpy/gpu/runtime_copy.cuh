#pragma once

#include "bench/memcpy/route.hpp"
#include "common/runtime/cuda/gpu.cuh"

namespace saturate::copy {

/// The runtime's copy, by a copy engine unless both ends are on the GPU.
inline void runtime_copy(Gpu& gpu, Target to, Source from) {
  gpu.start_copy(to.data(), from.data(), from.size());
  gpu.wait();
}

}  // namespace saturate::copy
