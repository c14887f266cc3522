#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "common/analysis/findings/findings.hpp"
#include "common/analysis/findings/series.hpp"
#include "common/base/units.hpp"

namespace saturate {
namespace {

constexpr double dip_share = 0.85;
constexpr int confirmations = 3;
constexpr std::size_t most_suspects = 8;  // each costs seconds to measure again

struct Dip {
  const RowSeries* series;
  const Row* row;
  const Row* neighbour;
};

/// The fastest row within a few percent of its size.
const Row& best_neighbour(const RowSeries& series, const Row& row) {
  const Row* best = &row;
  for (const Row* other : series.rows) {
    const auto [small, large] = std::minmax(row.config.size, other->config.size);
    if (large - small <= small / 16 && rate_of(*other) > rate_of(*best)) best = other;
  }
  return *best;
}

std::string point_of(const Row& row, double rate) {
  const auto saturation = row.ceiling.saturation(rate);
  return fmt::format("{} GB/s{} at {}{}", in_billions(rate),
                     saturation ? fmt::format(" ({:.0f}% of the peak)", *saturation) : "",
                     exact_bytes(row.config.size),
                     row.config.offset == 0 ? "" : fmt::format(", offset {}", row.config.offset));
}

/// The neighbour is measured again too, since the machine may have been quieter then. The figures
/// are those of the shallowest of the new measurements.
std::optional<std::string> confirmed(const Dip& dip, const MeasureAgain& measure_again) {
  std::map<double, std::pair<double, double>> by_share;
  for (int attempt = 0; attempt < confirmations; ++attempt) {
    const std::optional<double> high = measure_again(*dip.neighbour);
    const std::optional<double> low = measure_again(*dip.row);
    if (!high || !low || *low >= dip_share * *high) return std::nullopt;
    by_share[*low / *high] = {*high, *low};
  }
  const auto [high, low] = by_share.rbegin()->second;
  return fmt::format("{} dips from {} to {}", dip.series->name, point_of(*dip.neighbour, high),
                     point_of(*dip.row, low));
}

}  // namespace

Findings odd_findings(std::span<const Row> rows, const MeasureAgain& measure_again) {
  const std::vector<RowSeries> all = row_series(rows);
  std::multimap<double, Dip> suspects;  // the deepest first
  for (const RowSeries& series : all) {
    for (const Row* row : series.rows) {
      const Row& neighbour = best_neighbour(series, *row);
      const double share = rate_of(*row) / rate_of(neighbour);
      if (share < dip_share) suspects.emplace(share, Dip{&series, row, &neighbour});
    }
  }
  Findings lines;
  std::size_t tried = 0;
  for (const auto& [share, dip] : suspects) {
    if (tried == most_suspects) break;
    ++tried;
    if (const auto line = confirmed(dip, measure_again)) lines.push_back(*line);
  }
  std::string tally = fmt::format("{} of {} rows fell below {:g}% of a neighbour", suspects.size(),
                                  rows.size(), 100 * dip_share);
  if (tried > 0) {
    tally += fmt::format("; of the {} deepest, {} did so again in each of {} more measurements",
                         tried, lines.size(), confirmations);
  }
  lines.push_back(tally);
  return lines;
}

}  // namespace saturate
