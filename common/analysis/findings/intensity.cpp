#include <fmt/format.h>

#include "common/analysis/findings/findings.hpp"
#include "common/analysis/findings/series.hpp"
#include "common/base/units.hpp"

namespace saturate {
namespace {

Curve rates_of(const RowSeries& series) {
  return series.rates([](const Config& at) { return 1.0 * at.flop_per_byte.value(); });
}

std::string ceiling_finding(const RowSeries& series) {
  const Curve rates = rates_of(series);
  return fmt::format("{}: at most {} GB/s and {} GFLOP/s", series.name,
                     in_billions(best_rate(rates)), in_billions(best_flop_rate(rates)));
}

std::string crossover_finding(const RowSeries& cpu, const RowSeries& gpu) {
  const std::optional<double> intensity = crossover(rates_of(cpu), rates_of(gpu));
  std::string where = "up to the last intensity that both ran";
  if (intensity)
    where = *intensity == 0 ? "at every intensity" : "from " + rounded(*intensity) + " FLOP/byte";
  return fmt::format("{} {} {} {}", gpu.name, intensity ? "beats" : "does not beat", cpu.name,
                     where);
}

}  // namespace

Findings intensity_findings(std::span<const Row> rows) {
  Findings lines;
  const std::vector<RowSeries> all = row_series(rows);
  for (const RowSeries& series : all) {
    lines.push_back(ceiling_finding(series));
    const Config& config = series.first().config;
    for (const RowSeries& cpu : all) {
      const Config& cpu_config = cpu.first().config;
      if (!config.devices.empty() && cpu_config.devices.empty() && config.type == cpu_config.type) {
        lines.push_back(crossover_finding(cpu, series));
      }
    }
  }
  return lines;
}

}  // namespace saturate
