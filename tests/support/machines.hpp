#pragma once

#include <string>

#include "common/base/units.hpp"
#include "common/machine/machine.hpp"
#include "common/runtime/cuda/devices.hpp"

namespace saturate::test {

[[nodiscard]] inline const Machine& this_machine() {
  static const Machine machine = detect_machine(find_gpus());
  return machine;
}

/// Two sockets, each with 4 x 32 MiB of L3 over 8 cores of 2 threads.
inline const std::string server_topology =
    "pack:2 l3:4(size=33554432) l2:2(size=524288) l1:1(size=32768) core:1 pu:2";

/// Caches so small that a few kilobytes take the kernels' paths for DRAM.
inline const std::string tiny_topology =
    "pack:1 l3:1(size=1024) l2:2(size=128) l1:1(size=64) core:1 pu:1";

/// Threads that are pinned to its CPUs run anywhere.
[[nodiscard]] inline Machine made_up_machine(const std::string& topology = server_topology) {
  return {.topology = Topology(topology),
          .limits = {.free_memory = 256 * GiB},
          .dram_peak = {400e9, "made up"},
          .gpus = {.why_none = "it has no GPU"}};
}

[[nodiscard]] inline Machine made_up_gpu_machine() {
  Machine machine = made_up_machine();
  const GpuModel gpu{.memory = 80 * GiB,
                     .l2_cache = 50 * MiB,
                     .peak = {3000e9, "made up"},
                     .link = {{60e9, "made up"}}};
  machine.gpus = {{gpu, gpu}};
  return machine;
}

}  // namespace saturate::test
