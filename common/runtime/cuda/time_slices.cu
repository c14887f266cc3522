// A card runs the kernels of one process at a time, in slices of about 2 ms. A kernel that watches
// the clock for longer than that sees it jump whenever another process had work.

#include "common/runtime/cuda/devices.hpp"
#include "common/runtime/cuda/runtime.cuh"

namespace saturate {
namespace {

using Nanoseconds = unsigned long long;

constexpr Nanoseconds watch_time = 5'000'000;
constexpr Nanoseconds shortest_jump = 100'000;

__device__ double share_jumped;

__device__ Nanoseconds now() {
  Nanoseconds time = 0;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(time));
  return time;
}

__global__ void watch_clock() {
  const Nanoseconds start = now();
  Nanoseconds last = start;
  Nanoseconds jumped = 0;
  while (last - start < watch_time) {
    const Nanoseconds time = now();
    if (time - last > shortest_jump) jumped += time - last;
    last = time;
  }
  share_jumped = static_cast<double>(jumped) / static_cast<double>(last - start);
}

}  // namespace

double gpu_share_of_others(int device) {
  int current = 0;
  CUDA_CHECK(cudaGetDevice(&current));
  CUDA_CHECK(cudaSetDevice(device));
  watch_clock<<<1, 1>>>();
  double share = 0;
  CUDA_CHECK(cudaMemcpyFromSymbol(&share, share_jumped, sizeof share));
  CUDA_CHECK(cudaSetDevice(current));
  return share;
}

}  // namespace saturate
