#pragma once

#include <vector>

#include "common/harness/registry.hpp"

namespace saturate {

/// The thread counts of the sweep over them: 1, 2, 3, 4, 6, 8, 12 and so on, and `most`.
[[nodiscard]] std::vector<int> swept_threads(int most);

/// From 4 KiB up to the size of `largest`.
[[nodiscard]] std::vector<Config> swept_sizes(const Family& family, const Config& largest);

/// Sizes where addresses fall into step, up to `largest`.
[[nodiscard]] std::vector<std::size_t> round_sizes(std::size_t largest);

/// `round` itself, a size on either side of it, and perhaps misaligned sources.
[[nodiscard]] std::vector<Config> odd_neighbours(const Config& round, bool with_offsets);

/// Each NUMA node's CPUs on each node's memory. Without a thread count, all of them.
[[nodiscard]] std::vector<Config> node_pairs(const Config& config, const Machine& machine);

}  // namespace saturate
