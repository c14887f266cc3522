#include <fmt/ranges.h>

#include "common/analysis/findings/findings.hpp"
#include "common/analysis/findings/series.hpp"
#include "common/base/units.hpp"

namespace saturate {

Findings numa_findings(std::span<const Row> rows) {
  Findings lines;
  for (const RowSeries& series : row_series(rows, true)) {
    if (!series.first().config.memory_node) continue;
    const Curve rates = series.rates([](const Config& at) { return 1.0 * at.memory_node.value(); });
    const auto local = rates.find(series.first().config.cpu_node.value());
    std::vector<std::string> cells;
    for (const auto& [node, rate] : rates) {
      cells.push_back(fmt::format("{} GB/s on node {:g}", in_billions(rate), node));
      if (local == rates.end() || node == local->first) continue;
      cells.back() += fmt::format(" ({:.0f}% of local)", 100 * rate / local->second);
    }
    lines.push_back(fmt::format("{}: {}", series.name, fmt::join(cells, ", ")));
  }
  return lines;
}

}  // namespace saturate
