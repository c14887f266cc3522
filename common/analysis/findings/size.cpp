#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "common/analysis/findings/findings.hpp"
#include "common/analysis/findings/series.hpp"
#include "common/base/units.hpp"

namespace saturate {
namespace {

Curve rates_by_size(const RowSeries& series) {
  return series.rates([](const Config& at) { return static_cast<double>(at.size); });
}

/// What the smallest call takes beyond its bytes at the best rate, in seconds.
double fixed_cost(const RowSeries& series) {
  const Row& smallest =
      *std::ranges::min(series.rows, {}, [](const Row* row) { return row->config.size; });
  return smallest.typical().real_seconds *
         (1 - rate_of(smallest) / best_rate(rates_by_size(series)));
}

std::string fixed_cost_finding(const RowSeries& series) {
  const Curve rates = rates_by_size(series);
  const double full = best_rate(rates);
  const auto size_at = [&](double share) {
    return rounded_bytes(static_cast<std::size_t>(size_reaching(rates, share * full).value()));
  };
  return fmt::format("{}: fixed cost {}; 50% at {} and 90% at {} of {} GB/s", series.name,
                     rounded_seconds(fixed_cost(series)), size_at(0.5), size_at(0.9),
                     in_billions(full));
}

/// A launch lasts as long as a pass over a GPU's whole cache, which would make that look slower
/// than its memory. Empty where too little of the call is left to tell.
std::string rate_without_fixed_cost(const RowSeries& series, const Row& row) {
  const double seconds = row.typical().real_seconds;
  const double working = seconds - fixed_cost(series);
  if (working < seconds / 5) return "";
  return fmt::format(" ({} without the fixed cost)", in_billions(rate_of(row) * seconds / working));
}

/// The row that stands for a level, among those in it by rising size. In the first level only a
/// call's own cost holds the rate down, so it is the best. Later ones begin with help from the
/// level before and end with misses, so it is the middle one. Memory is purest at the largest size.
const Row& plateau_of(std::span<const Row*> rows, bool first_level) {
  if (rows.back()->ceiling.cache.empty()) return *rows.back();
  std::ranges::sort(rows, {}, [](const Row* row) { return rate_of(*row); });
  return *rows[first_level ? rows.size() - 1 : rows.size() / 2];
}

std::string plateau_finding(RowSeries series) {
  const Family& family = series.first().variant->family;
  const std::string memory = family.place.uses_gpu() ? "GPU memory" : "DRAM";
  std::ranges::sort(series.rows, {}, [](const Row* row) { return row->config.size; });
  std::vector<std::string> levels;
  for (auto begin = series.rows.begin(), end = begin; begin != series.rows.end(); begin = end) {
    const std::string& cache = (*begin)->ceiling.cache;
    end = std::find_if(begin, series.rows.end(),
                       [&](auto* row) { return row->ceiling.cache != cache; });
    const std::span<const Row*> in_level(begin, end);
    const Row& row = plateau_of(in_level, levels.empty());
    levels.push_back(fmt::format("{} {}{}", cache.empty() ? memory : cache,
                                 family.single_loads ? rounded_seconds(row.typical().real_seconds)
                                                     : in_billions(rate_of(row)) + " GB/s",
                                 row.ceiling.partly_cached ? " (partly cached)" : ""));
    if (family.place.uses_gpu() && !cache.empty())
      levels.back() += rate_without_fixed_cost(series, row);
  }
  return fmt::format("{}: {}", series.name, fmt::join(levels, ", "));
}

}  // namespace

Findings size_findings(std::span<const Row> rows) {
  Findings lines;
  for (const RowSeries& series : row_series(rows)) {
    if (series.rows.size() == 1) continue;
    const Bound bound = series.first().variant->family.place.bound;
    if (bound == Bound::host_memory || bound == Bound::gpu_memory) {
      lines.push_back(plateau_finding(series));
    }
    if (bound != Bound::host_memory) lines.push_back(fixed_cost_finding(series));
  }
  return lines;
}

}  // namespace saturate
