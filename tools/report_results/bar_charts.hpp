#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/render/chart.hpp"
#include "tools/report_results/machines.hpp"

namespace saturate::report {

struct LabelledRecord {
  std::string label;
  const Record* record;
};

/// Of saturation if all that were measured have one, else of bandwidth, else of time. Nothing if
/// there are no rows, or too many to read.
[[nodiscard]] std::optional<Chart> bar_chart(const std::string& title,
                                             const std::vector<LabelledRecord>& rows);

[[nodiscard]] std::vector<Chart> family_bar_charts(const MachineResults& machine);

/// The fastest f32 sum of the parallel STL, of any CPU variant, of Thrust, of CUB and of ours,
/// from the newest of the runs that have the most of them.
[[nodiscard]] std::vector<LabelledRecord> headline_rows(const MachineResults& machine);

}  // namespace saturate::report
