#pragma once

#include <string>

#include "common/record/record.hpp"

namespace saturate {

/// "94.2%", or nothing if it has no peak.
[[nodiscard]] std::string saturation_of(const Record& result);

/// "+3.1%" for 0.031, and "12x" for a rise past 1000%.
[[nodiscard]] std::string signed_percent(double share);

/// "2%" for 0.02.
[[nodiscard]] std::string exact_percent(double share);

}  // namespace saturate
