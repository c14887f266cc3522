#include "common/harness/ceiling.hpp"

#include <fmt/format.h>

#include <vector>

#include "common/harness/sizes.hpp"

namespace saturate {
namespace {

Ceiling ceiling_for(std::size_t bytes, const std::vector<CacheLevel>& caches, const Peak& peak) {
  for (const CacheLevel& cache : caches) {
    if (bytes <= cache.capacity) return {.cache = fmt::format("L{}", cache.level)};
  }
  return {.peak = peak.bytes_per_second,
          .partly_cached = !caches.empty() && bytes < cache_multiple * caches.back().bytes};
}

}  // namespace

Ceiling find_ceiling(const Group& group, const Machine& machine) {
  if (group.config.device) {
    // A GPU's L1 keeps nothing from one launch to the next.
    const GpuModel& gpu = machine.gpu(*group.config.device);
    return ceiling_for(group.bytes(), {{2, gpu.l2_cache, gpu.l2_cache}}, gpu.peak);
  }
  const Topology& topology = machine.topology;
  return ceiling_for(group.bytes(), topology.caches(topology.spread(group.config.threads.value())),
                     machine.dram_peak);
}

}  // namespace saturate
