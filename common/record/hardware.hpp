#pragma once

#include <compare>
#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace saturate {

struct Cache {
  std::size_t level;
  std::size_t bytes;  // of one instance

  auto operator<=>(const Cache&) const = default;
};

/// What must be alike for two runs to be comparable. Host names, clock readings and GPU indices are
/// no part of it. What a file does not tell is empty.
struct Hardware {
  std::string cpu_model;
  std::size_t cpus = 0;
  std::set<Cache> caches;                     // those for data
  std::optional<std::set<std::string>> gpus;  // the models that rows used, or else all
};

/// "AMD EPYC 7763, 16 CPUs, L1 32 KiB, L2 512 KiB, L3 32 MiB, NVIDIA H100"
[[nodiscard]] std::string describe(const Hardware& hardware);

/// A phrase for each part that both tell and that is not the same.
[[nodiscard]] std::vector<std::string> differences(const Hardware& one, const Hardware& other);

}  // namespace saturate
