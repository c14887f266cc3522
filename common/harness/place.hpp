#pragma once

#include <string_view>

namespace saturate {

/// The hardware whose spec peak a row is held against.
enum class Bound { host_memory, gpu_memory, link, peer_link };

/// The thread counts that a place's rows have by default.
enum class Threads { none, all, one_and_all };

/// The sets of GPUs that a place's rows have.
enum class GpuSets { none, each, each_then_all, pairs };

/// Where a family's work happens: the second part of a row's name.
struct Place {
  std::string_view name;
  Bound bound;
  Threads threads = Threads::none;
  GpuSets gpus = GpuSets::none;

  [[nodiscard]] constexpr bool uses_gpu() const { return gpus != GpuSets::none; }
  [[nodiscard]] constexpr bool uses_host_memory() const {
    return bound == Bound::host_memory || bound == Bound::link;
  }

  bool operator==(const Place&) const = default;
};

inline constexpr Place cpu_place{
    .name = "cpu", .bound = Bound::host_memory, .threads = Threads::one_and_all};
inline constexpr Place gpu_place{
    .name = "gpu", .bound = Bound::gpu_memory, .threads = Threads::none, .gpus = GpuSets::each};

}  // namespace saturate
