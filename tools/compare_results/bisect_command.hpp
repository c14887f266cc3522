#pragma once

#include <string>
#include <vector>

#include "common/analysis/verdicts/history.hpp"
#include "common/record/metric.hpp"

namespace saturate::compare {

/// The command that finds the commit behind a step to the worse; else empty.
[[nodiscard]] std::string bisect_command(const Incident& shift, const Metric& metric);

/// For the largest such step between each two commits.
[[nodiscard]] std::vector<std::string> bisect_commands(const std::vector<Incident>& shifts,
                                                       const Metric& metric);

}  // namespace saturate::compare
