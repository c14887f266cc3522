#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "common/harness/ceiling.hpp"
#include "common/harness/registry.hpp"

namespace saturate {

/// One repetition, or one statistic of all of them.
struct Sample {
  std::int64_t iterations = 0;
  double real_seconds = 0;  // for one call
  double cpu_seconds = 0;
  double bytes_per_second = 0;
  std::map<std::string, double> counters;
};

/// Something that a reader must know to judge a row.
struct Remark {
  char mark;
  std::string_view label;
  std::string explanation;
};

/// The result of one variant at one Config.
struct Row {
  const Variant* variant;
  Config config;
  Ceiling ceiling;
  std::optional<std::string> error;  // a row that has one has no samples
  std::vector<Sample> repetitions;
  std::map<std::string, Sample> statistics;  // mean, median, stddev and cv; none of one repetition
  std::optional<double> relative_error;      // the worst seen
  std::string link_shortfall;
  std::string method;
  std::string disturbance;  // why its figures are not the machine's own, if they are not

  /// The median.
  [[nodiscard]] const Sample& typical() const;

  /// The standard deviation of the repetitions' times as a share of their mean.
  [[nodiscard]] std::optional<double> noise() const;

  [[nodiscard]] std::vector<Remark> remarks() const;
};

}  // namespace saturate
