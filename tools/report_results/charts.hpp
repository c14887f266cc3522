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

// Each of the following gives no chart where the machine's results have no such curve.

/// By size, with the caches marked, by threads, and by any axis of a family's own.
[[nodiscard]] std::vector<Chart> sweep_charts(const MachineResults& machine);

/// FLOP/s by FLOPs per byte, with the point where the GPU overtakes the CPU.
[[nodiscard]] std::vector<Chart> roofline_charts(const MachineResults& machine);

/// Each row's time across versions, against its median.
[[nodiscard]] std::vector<Chart> trend_charts(const MachineResults& machine);

}  // namespace saturate::report
