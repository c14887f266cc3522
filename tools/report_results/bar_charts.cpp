#include "tools/report_results/bar_charts.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "common/text.hpp"
#include "common/units.hpp"
#include "tools/layout/figures.hpp"

namespace saturate::report {
namespace {

constexpr std::size_t most_bars = 60;

Bar bar_of(const LabelledResult& row, double length) {
  const Result& result = *row.result;
  std::string figure = result.error ? "failed" : speed_of(result);
  if (result.saturation()) figure += ", " + saturation_of(result);
  if (!result.cache_level.empty()) figure += " in " + result.cache_level;
  return {row.label, figure, length};
}

}  // namespace

std::optional<Chart> bar_chart(const std::string& title, const std::vector<LabelledResult>& rows) {
  if (rows.empty() || rows.size() > most_bars) return std::nullopt;
  const auto all = [&](auto has) {
    return std::ranges::all_of(
        rows, [&](auto& row) { return !row.result->measured() || has(*row.result); });
  };
  const bool saturations = all([](const Result& row) { return row.saturation().has_value(); });
  const bool rates = all([](const Result& row) { return row.measures_bandwidth(); });
  std::vector<Bar> bars;
  bars.reserve(rows.size());
  for (const LabelledResult& row : rows) {
    const Result& result = *row.result;
    bars.push_back(bar_of(row, saturations ? result.saturation().value_or(0)
                               : rates     ? result.bytes_per_second.value_or(0) / 1e9
                                           : result.seconds));
  }
  const char* const axis = saturations ? "% of the spec peak" : rates ? "GB/s" : "seconds";
  return draw_bars(title, axis, bars, saturations ? 100 : 0);
}

std::vector<Chart> family_bar_charts(const MachineResults& machine) {
  std::vector<Chart> charts;
  for (const FamilyRows& family : machine.families) {
    const std::vector<NamedResult> rows = family.at_full_size();
    const bool one_size =
        std::ranges::all_of(rows, [&](auto& row) { return row.name.size == rows[0].name.size; });
    std::string title = family.name;
    std::vector<LabelledResult> labelled;
    for (const auto& [name, result] : rows) {
      const std::string size = name.size ? ", " + exact_bytes(*name.size) : "";
      if (one_size) title = family.name + size;
      labelled.push_back({name.label() + (one_size ? "" : size), result});
    }
    if (const auto chart = bar_chart(title, labelled)) charts.push_back(*chart);
  }
  return charts;
}

std::vector<LabelledResult> headline_rows(const MachineResults& machine) {
  std::vector<LabelledResult> rows;
  for (const auto& [label, prefix] : {std::pair{"Parallel STL", "reduce/cpu/pstl/"},
                                      {"Best CPU", "reduce/cpu/"},
                                      {"Thrust", "reduce/gpu/thrust/"},
                                      {"CUB", "reduce/gpu/cub/"},
                                      {"Custom CUDA", "reduce/gpu/custom/"}}) {
    const Result* best = nullptr;
    for (const FamilyRows& family : machine.families) {
      for (const auto& [name, result] : family.at_full_size()) {
        const bool eligible = result->name.starts_with(prefix) && result->cache_level.empty() &&
                              result->name.find("/f32/") != std::string::npos &&
                              result->bytes_per_second;
        if (eligible && (best == nullptr || result->bytes_per_second > best->bytes_per_second))
          best = result;
      }
    }
    if (best == nullptr) continue;
    const auto threads = to_number<int>(parameter(best->name, "threads"));
    rows.push_back({label + (threads ? ", " + counted(*threads, "thread") : ""), best});
  }
  return rows;
}

}  // namespace saturate::report
