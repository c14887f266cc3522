#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/results/hardware.hpp"

namespace saturate {

/// What a file without single repetitions says about them.
struct Aggregates {
  double mean;  // seconds
  double deviation;
  int count;
};

/// One row of a run.
struct Result {
  std::string name;
  std::string key;  // the same for the same work in another run, whatever index its GPU has there
  std::optional<std::string> error;  // a row that has one has no figures

  double seconds = 0;                      // the median; 0 if there is no usable time
  std::optional<double> bytes_per_second;  // at that time
  std::optional<double> peak_bytes_per_second;
  std::string cache_level;            // "L2", if the data fits there
  std::optional<double> cache_limit;  // the largest size that would

  std::vector<double> repetitions;  // seconds
  std::optional<Aggregates> aggregates;

  [[nodiscard]] bool measured() const { return seconds > 0; }

  /// A latency has a rate too, but is known by its time.
  [[nodiscard]] bool measures_bandwidth() const {
    return bytes_per_second && !name.starts_with("latency/");
  }

  /// In percent.
  [[nodiscard]] std::optional<double> saturation() const;

  /// The same row, had a call taken that long.
  [[nodiscard]] Result at(double other_seconds) const;
};

/// The text of "/key:text/" in a row's name; empty if there is none.
[[nodiscard]] std::string_view parameter(std::string_view name, std::string_view key);

struct SpecPeak {
  std::string of;  // "Host", "GPU 0", "Link 0"
  std::optional<double> bytes_per_second;
  std::string source;
};

/// A result file. Text that the file does not give is empty.
struct Run {
  std::string path;
  std::string date;
  std::string host_name;
  std::optional<int> rank;
  std::string commit;
  Hardware hardware;
  std::vector<SpecPeak> peaks;
  std::vector<std::string> findings;
  std::vector<Result> results;  // in the file's order
};

}  // namespace saturate
