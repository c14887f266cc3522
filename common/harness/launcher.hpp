#pragma once

#include <optional>
#include <string>

namespace saturate {

/// This process's place among those that mpirun or srun started.
struct Rank {
  int number = 0;
  int on_host = 0;  // its number among the ranks of this host
  int count = 1;
};

/// From the environment. Nothing without a launcher.
[[nodiscard]] std::optional<Rank> find_rank();

/// Fills in {host} and {rank}. Throws UsageError if two ranks would get the same name.
[[nodiscard]] std::string own_file_name(const std::string& pattern, const Rank& rank);

}  // namespace saturate
