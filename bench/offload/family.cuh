#pragma once

#include "bench/reduce/family.hpp"
#include "common/runtime/cuda/link.cuh"

/// Sums of data that starts in pinned host memory, timed until the host has the sum.
namespace saturate::offload {

using reduce::Sum;

inline constexpr Family family{
    .name = "offload",
    .place = {.name = "host", .bound = Bound::link, .threads = Threads::all, .gpus = GpuSets::each},
    .typed = true,
    .buffers = 1};

/// Room on the GPU for one part in `Parts` of the values. Variants take it as the stage's
/// exclusive.
template <class T, std::size_t Parts>
struct OnGpu {
  explicit OnGpu(const Stage& stage)
      : count(divide_up(stage.config().count(), Parts)), data(device_array<T>(count)) {}

  [[nodiscard]] std::span<const T> values() const { return {data.get(), count}; }

  std::size_t count;
  DeviceArray<T> data;
};

}  // namespace saturate::offload
