#include "common/render/figures.hpp"

#include <fmt/format.h>

#include "common/base/units.hpp"

namespace saturate {

std::string speed_of(const Record& result) {
  if (!result.measured()) return "";
  return result.measures_bandwidth() ? in_billions(*result.bytes_per_second) + " GB/s"
                                     : rounded_seconds(result.seconds);
}

std::string saturation_of(const Record& result) {
  const std::optional<double> percent = result.saturation();
  return percent ? fmt::format("{:.1f}%", *percent) : "";
}

std::string signed_percent(double share) {
  return share >= 10 ? fmt::format("{:.3g}x", 1 + share) : fmt::format("{:+.1f}%", 100 * share);
}

std::string exact_percent(double share) { return fmt::format("{:g}%", 100 * share); }

}  // namespace saturate
