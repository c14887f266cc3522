#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "common/analysis/statistics/noise.hpp"

namespace saturate {

/// Fewer results cannot tell a change from a spike.
inline constexpr std::size_t least_for_a_trend = 5;

/// What is older than this many values is past.
inline constexpr std::size_t recent_values = 20;

/// A lasting change between two positions of a series.
struct Shift {
  enum class Kind { step, drift };

  Kind kind;
  std::size_t from;
  std::size_t to;
  double change;  // of the logarithm
};

struct Trend {
  std::vector<Shift> shifts;  // in order
  /// From the best lasting level to the newest, if that is worse by more than the threshold.
  std::optional<Shift> regression;
  /// The same, where the newest values look that much worse and cannot prove it yet.
  std::optional<Shift> suspicion;
  double newest_level = 0;
  /// How far one value can stand above that level and raise no suspicion.
  double reach = 0;
};

/// Of the logarithms of at least `least_for_a_trend` times. `threshold` is a share of the time.
/// The rates of false alarms and of false doubts are shared among `tests` such series.
/// A short series tells little of its own noise, so pool that with the others'.
[[nodiscard]] Trend find_trend(std::span<const double> series, double threshold, double tests,
                               const Noise& its_noise);

}  // namespace saturate
