#pragma once

#include <span>
#include <vector>

namespace saturate {

/// The chance that a whole comparison reports a change where nothing has changed.
inline constexpr double false_alarm_rate = 0.01;

struct Interval {
  double low;
  double high;

  [[nodiscard]] bool excludes_zero() const { return low > 0 || high < 0; }
};

/// A value whose error follows Student's t distribution.
struct Estimate {
  double value = 0;
  double error = 0;    // the standard error
  double degrees = 0;  // of freedom; 0 if it rests on one sample

  [[nodiscard]] bool has_interval() const { return degrees > 0; }

  /// The interval that misses the true value with probability `risk`.
  [[nodiscard]] Interval interval(double risk) const;
};

/// How many standard errors from the truth an estimate strays, either way, with probability `risk`.
[[nodiscard]] double critical_value(double degrees, double risk);

/// The mean without the outer tenth on each side, so that a few disturbed samples neither make nor
/// hide a change. Fewer than 8 values are all kept. The error is Tukey and McLaughlin's.
[[nodiscard]] Estimate trimmed_mean(std::vector<double> values);

/// `after` less `before`, for independent estimates, by Welch's approximation.
[[nodiscard]] Estimate difference(const Estimate& before, const Estimate& after);

/// Of values that are not empty.
[[nodiscard]] double median(std::vector<double> values);

[[nodiscard]] std::vector<double> logarithms(std::span<const double> values);

}  // namespace saturate
