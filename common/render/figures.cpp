#include "common/render/figures.hpp"

#include <fmt/format.h>

namespace saturate {

std::string saturation_of(const Record& result) {
  const std::optional<double> percent = result.saturation();
  return percent ? fmt::format("{:.1f}%", *percent) : "";
}

std::string signed_percent(double share) {
  return share >= 10 ? fmt::format("{:.3g}x", 1 + share) : fmt::format("{:+.1f}%", 100 * share);
}

std::string exact_percent(double share) { return fmt::format("{:g}%", 100 * share); }

}  // namespace saturate
