#include "common/harness/sweep_points.hpp"

#include <algorithm>

#include "common/base/units.hpp"

namespace saturate {
namespace {

constexpr std::size_t smallest_size = 4 * KiB;

// Starting and joining threads takes as long as each needs for some tens of KiB.
constexpr std::size_t largest_share_apart = MiB;
constexpr std::size_t bytes_between_joins = 16 * MiB;

// A prime, and large enough to move every thread's chunk and every stream within it.
constexpr std::size_t odd_distance = 4'000'037;

}  // namespace

std::vector<int> swept_threads(int most) {
  std::vector<int> counts;
  for (int power = 1; power < most; power *= 2) {
    counts.push_back(power);
    if (power > 1 && power * 3 / 2 < most) counts.push_back(power * 3 / 2);
  }
  counts.push_back(most);
  return counts;
}

std::vector<Config> swept_sizes(const Family& family, const Config& largest) {
  const bool on_cpu = !family.place.uses_gpu();
  const auto threads = static_cast<std::size_t>(on_cpu ? largest.threads.value_or(1) : 1);
  // A link has no caches to resolve.
  const std::size_t factor = on_cpu || family.place.bound == Bound::gpu_memory ? 2 : 4;
  std::vector<Config> configs;
  for (std::size_t share = smallest_size; share * threads < largest.size; share *= factor) {
    Config& config = configs.emplace_back(largest);
    config.size = share * threads;
    if (threads > 1 && share <= largest_share_apart) config.passes = bytes_between_joins / share;
  }
  configs.push_back(largest);
  return configs;
}

std::vector<std::size_t> round_sizes(std::size_t largest) {
  std::vector<std::size_t> sizes{256 * MiB, 384 * MiB, 512 * MiB, 768 * MiB, GiB};
  while (sizes.back() > largest) {
    for (std::size_t& size : sizes) size /= 2;
  }
  return sizes;
}

std::vector<Config> odd_neighbours(const Config& round, bool with_offsets) {
  const std::size_t distance = std::min(odd_distance, round.size / 64);
  std::vector<Config> configs(3, round);
  configs.front().size -= distance;
  configs.back().size += distance;
  for (const std::size_t offset : {1U, 4U, 8U, 32U}) {
    if (!with_offsets || (round.type && offset % size_of(*round.type) != 0)) continue;
    configs.emplace_back(round).offset += offset;
  }
  return configs;
}

std::vector<Config> node_pairs(const Config& config, const Machine& machine) {
  std::vector<Config> configs;
  for (const unsigned cpu_node : machine.topology.cpu_nodes()) {
    const int all = std::min(machine.topology.cpu_count(cpu_node), machine.usable_threads());
    for (const unsigned memory_node : machine.topology.memory_nodes()) {
      Config& pair = configs.emplace_back(config);
      pair.cpu_node = cpu_node;
      pair.memory_node = memory_node;
      pair.threads = config.threads.value_or(all);
    }
  }
  return configs;
}

}  // namespace saturate
