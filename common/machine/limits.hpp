#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>

namespace saturate {

/// What the system, this process's control groups (v1 or v2) and its ulimits leave to it.
struct Limits {
  std::size_t free_memory;          // bytes, counting page cache that can be dropped
  std::optional<double> cpu_quota;  // in CPUs
};

[[nodiscard]] Limits read_limits(const std::filesystem::path& root, int cpus);

}  // namespace saturate
