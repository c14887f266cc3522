#include <fmt/format.h>

#include <algorithm>

#include "common/analysis/findings/findings.hpp"
#include "common/analysis/findings/series.hpp"
#include "common/base/units.hpp"

namespace saturate {

Findings thread_findings(std::span<const Row> rows) {
  Findings lines;
  for (const RowSeries& series : row_series(rows, true, [](Config& at) { at.threads.reset(); })) {
    if (!series.first().config.threads) continue;
    const Curve rates = series.rates([](const Config& at) { return 1.0 * at.threads.value(); });
    const auto [fewest, their_rate] = *rates.begin();
    const auto [best_count, best] =
        *std::ranges::max_element(rates, {}, &Curve::value_type::second);
    const auto enough = std::ranges::find_if(
        rates, [best = best](auto& point) { return point.second >= 0.9 * best; });
    lines.push_back(
        fmt::format("{}: best {} GB/s with {:g} of {:g} threads, {:.2f} times the rate of {:g}; "
                    "90% of that takes {:g}",
                    series.name, in_billions(best), best_count, rates.rbegin()->first,
                    best / their_rate, fewest, enough->first));
  }
  return lines;
}

}  // namespace saturate
