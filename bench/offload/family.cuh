#pragma once

#include "bench/reduce/family.hpp"
#include "common/runtime/cuda/link.cuh"

/// Sums of data that starts in pinned host memory, timed until the host has the sum.
namespace saturate::offload {

using reduce::Sum;

[[nodiscard]] inline Family family() {
  return {
      "offload", {"host", Bound::link, Threads::all, GpuSets::each}, {{Use::read}}, all_types()};
}

/// One whose pace the CPU sets, and that keeps nothing on the GPU.
[[nodiscard]] inline Variant led_by_cpu(const std::string& name) {
  return {.name = name,
          .role = Role::tuned,
          .gpu_share = 0,
          .link_share = 1,
          .bound = Bound::host_memory};
}

/// Room on the GPU for one part in `Parts` of the values. Variants take it as the pool's
/// exclusive.
template <class T, std::size_t Parts>
struct OnGpu {
  explicit OnGpu(std::size_t all) : count(divide_up(all, Parts)), data(device_array<T>(count)) {}

  [[nodiscard]] std::span<const T> values() const { return {data.get(), count}; }

  std::size_t count;
  DeviceArray<T> data;
};

}  // namespace saturate::offload
