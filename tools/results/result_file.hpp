#pragma once

#include <optional>
#include <string>
#include <vector>

namespace saturate {

/// A row that was measured without an error, by the median of its repetitions.
struct Result {
  std::string name;
  double seconds = 0;
  std::optional<double> bytes_per_second;
  std::optional<double> peak_bytes_per_second;
  bool in_cache = false;
};

/// Reads Google Benchmark JSON of up to 256 MiB. Throws UsageError, naming the file and the cause.
[[nodiscard]] std::vector<Result> read_result_file(const std::string& path);

}  // namespace saturate
