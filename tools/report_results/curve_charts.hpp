#pragma once

#include <vector>

#include "common/render/chart.hpp"
#include "tools/report_results/machines.hpp"

namespace saturate::report {

// Each gives no chart where the machine's results have no such curve.

/// By size, with the caches marked, by threads, and by any axis of a family's own.
[[nodiscard]] std::vector<Chart> sweep_charts(const MachineResults& machine);

/// FLOP/s by FLOPs per byte, with the point where the GPU overtakes the CPU.
[[nodiscard]] std::vector<Chart> roofline_charts(const MachineResults& machine);

/// Each row's time across versions, against its median.
[[nodiscard]] std::vector<Chart> trend_charts(const MachineResults& machine);

}  // namespace saturate::report
