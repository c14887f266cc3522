#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

namespace saturate {

/// Fewer results cannot tell a change from a spike.
inline constexpr std::size_t least_for_a_trend = 5;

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
  /// How far the newest value alone stands above its level, if that passes the threshold.
  std::optional<double> spike;
};

/// Of the logarithms of at least `least_for_a_trend` times. `threshold` is a share of the time, and
/// `risk` the chance of finding a change in mere noise.
[[nodiscard]] Trend find_trend(std::span<const double> series, double threshold, double risk);

}  // namespace saturate
