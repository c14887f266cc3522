#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/record/hardware.hpp"

namespace saturate {

/// What a file without single repetitions says about them.
struct Aggregates {
  double mean;  // seconds
  double deviation;
  int count;
};

/// What a row does in its time. A count that the row does not report is 0.
struct Amount {
  double bytes = 0;
  double items = 0;
  double iterations = 0;  // that the row's counts were spread over, if the library chose them
};

/// One row of a run.
struct Record {
  std::string name;
  /// The same for the same work in another run, however it was run there. A hash, since a history
  /// has millions of these.
  std::size_t key = 0;
  std::optional<std::string> error;  // a row that has one has no figures

  double seconds = 0;                      // the median; 0 if there is no usable time
  std::optional<double> bytes_per_second;  // at that time
  std::optional<double> peak_bytes_per_second;
  Amount amount;
  std::string cache_level;            // "L2", if the data fits there
  std::optional<double> cache_limit;  // the largest size that would

  std::vector<double> repetitions;  // seconds; empty if there is only one
  std::optional<Aggregates> aggregates;

  int namesakes = 0;  // earlier rows of its run with the same name
  bool partly_cached = false;
  bool disturbed = false;
  bool is_latency = false;  // it has a rate too, but is known by its time

  [[nodiscard]] bool measured() const { return seconds > 0; }
  [[nodiscard]] bool measures_bandwidth() const { return bytes_per_second && !is_latency; }

  [[nodiscard]] bool is_from_memory() const { return cache_level.empty() && !partly_cached; }

  /// Its name, and a number if it is not the first of that name.
  [[nodiscard]] std::string label() const;

  /// In percent.
  [[nodiscard]] std::optional<double> saturation() const;

  /// The same row, had a call taken that long.
  [[nodiscard]] Record at(double other_seconds) const;
};

/// Gives the rows of one run keys that differ, from their names and their `namesakes`.
/// `common_name` gives a name as any run would have it.
void give_keys(std::span<Record> rows,
               const std::function<std::string(const std::string&)>& common_name = std::identity());

/// How much work one row does for each unit of another's.
struct WorkRatio {
  double ratio = 1;
  std::string_view unit;  // "items" or "bytes"; empty if they do the same
};

[[nodiscard]] WorkRatio work_ratio(const Record& row, const Record& other);

/// The seconds that `row` would take for the work of `other`.
[[nodiscard]] inline double seconds_for_work_of(const Record& row, const Record& other) {
  return row.seconds / work_ratio(row, other).ratio;
}

/// Of a row that saturate itself has named.
[[nodiscard]] inline bool names_a_latency(std::string_view name) {
  return name.starts_with("latency/cpu/");
}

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
  std::vector<Record> records;  // in the file's order
};

}  // namespace saturate
