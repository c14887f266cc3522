#pragma once

#include <string>
#include <string_view>

#include "common/base/json.hpp"

namespace saturate {

/// The figure that rows are judged by. Records that are read with one hold its cost in place of
/// their seconds: the figure, or its inverse where more is better.
class Metric {
 public:
  /// What a counter of 0 stands as, so that it has a ratio to others.
  static constexpr double nearly_zero = 1e-30;

  Metric() = default;
  /// "cpu_time", "misses" or "hits:higher". Throws UsageError.
  explicit Metric(std::string_view text);

  [[nodiscard]] const std::string& name() const { return name_; }
  /// As the constructor reads it.
  [[nodiscard]] std::string text() const;
  [[nodiscard]] bool is_real_time() const { return name_ == "real_time"; }
  [[nodiscard]] bool is_counter() const { return !is_real_time() && name_ != "cpu_time"; }
  [[nodiscard]] bool more_is_better() const { return more_is_better_; }

  /// 0 if the entry has no usable figure. Throws UsageError for a negative one.
  [[nodiscard]] double cost_of(JsonView entry) const;
  /// The standard deviation of the cost, from the entries of that statistic and of the mean.
  [[nodiscard]] double deviation_of(JsonView deviation, JsonView mean) const;
  [[nodiscard]] double figure_at(double cost) const;

 private:
  std::string name_ = "real_time";
  bool more_is_better_ = false;
};

/// The "real_time" or "cpu_time" of an entry in seconds; 0 if it is not usable.
[[nodiscard]] double seconds_of(JsonView entry, const char* time = "real_time");

}  // namespace saturate
