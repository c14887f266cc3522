#include "common/record/metric.hpp"

#include <algorithm>
#include <cmath>

#include "common/base/error.hpp"
#include "common/base/text.hpp"
#include "common/base/units.hpp"

namespace saturate {
namespace {

/// Judged the wrong way round, one of these would pass every slowdown.
bool is_a_speed(std::string_view name) {
  return name.ends_with("_per_second") || name == "saturation_pct";
}

}  // namespace

Metric::Metric(std::string_view text) {
  const std::size_t colon = text.rfind(':');
  const std::string way = colon == text.npos ? "" : lower_case(trimmed(text.substr(colon + 1)));
  const bool has_way = way == "higher" || way == "lower";
  name_ = trimmed(has_way ? text.substr(0, colon) : text);
  if (name_.empty()) throw UsageError("it needs a name, such as cpu_time or a counter's");
  if (const std::string lower = lower_case(name_); lower == "real_time" || lower == "cpu_time")
    name_ = lower;
  more_is_better_ = has_way ? way == "higher" : is_a_speed(name_);
  if (more_is_better_ && !is_counter()) throw UsageError("more {} is never better", name_);
}

std::string Metric::text() const {
  return name_ + (more_is_better_ ? ":higher" : is_a_speed(name_) ? ":lower" : "");
}

double Metric::cost_of(JsonView entry) const {
  if (!is_counter()) return seconds_of(entry, name_.c_str());
  const JsonView counter = entry[name_];
  if (!counter->IsNumber() || !std::isfinite(counter->GetDouble())) return 0;
  if (counter->GetDouble() < 0) {
    throw UsageError("'{}' is negative in '{}', and changes are judged as ratios", name_,
                     entry["name"].text());
  }
  const double figure = std::clamp(counter->GetDouble(), nearly_zero, 1 / nearly_zero);
  return more_is_better_ ? 1 / figure : figure;
}

double Metric::deviation_of(JsonView deviation, JsonView mean) const {
  if (!is_counter()) return cost_of(deviation);
  const std::optional<double> figure = mean[name_].positive();
  return figure ? cost_of(mean) * deviation[name_].positive().value_or(0) / *figure : 0;
}

double Metric::figure_at(double cost) const {
  const double figure = more_is_better_ ? 1 / cost : cost;
  return figure < 2 * nearly_zero ? 0 : figure;
}

double seconds_of(JsonView entry, const char* time) {
  const std::optional<double> figure = entry[time].positive();
  if (!figure) return 0;
  const std::string name = lower_case(trimmed(entry["time_unit"].text()));
  const auto* const unit =
      std::ranges::find(time_units, name.empty() ? "ns" : name, &TimeUnit::name);
  if (unit == time_units.end()) throw UsageError("'{}' is not a time_unit", name);
  return *figure / unit->per_second;
}

}  // namespace saturate
