#include "tools/report_results/bar_charts.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "common/base/text.hpp"
#include "common/base/units.hpp"
#include "common/render/figures.hpp"

namespace saturate::report {
namespace {

constexpr std::size_t most_bars = 60;

Bar bar_of(const LabelledRecord& row, double length) {
  const Record& result = *row.result;
  std::string figure = result.error ? "failed" : speed_of(result);
  if (result.saturation()) figure += ", " + saturation_of(result);
  if (!result.cache_level.empty()) figure += " in " + result.cache_level;
  if (result.partly_cached) figure += ", partly cached";
  if (result.disturbed) figure += ", disturbed";
  return {row.label, figure, length};
}

/// The fastest at the largest size.
std::vector<LabelledRecord> headline_rows(const Run& run) {
  std::vector<LabelledRecord> rows;
  for (const auto& [label, prefix] : {std::pair{"Parallel STL", "reduce/cpu/pstl/"},
                                      {"Best CPU", "reduce/cpu/"},
                                      {"Thrust", "reduce/gpu/thrust/"},
                                      {"CUB", "reduce/gpu/cub/"},
                                      {"Custom CUDA", "reduce/gpu/custom/"}}) {
    const auto merit = [](const Record& result) {
      return std::pair(RowName(result.name).size, result.bytes_per_second);
    };
    const Record* best = nullptr;
    for (const Record& result : run.records) {
      const bool eligible = result.name.starts_with(prefix) && result.cache_level.empty() &&
                            result.name.find("/f32/") != std::string::npos &&
                            result.bytes_per_second;
      if (eligible && (best == nullptr || merit(result) > merit(*best))) best = &result;
    }
    if (best == nullptr) continue;
    const auto threads = to_number<int>(parameter(best->name, "threads"));
    rows.push_back({label + (threads ? ", " + counted(*threads, "thread") : ""), best});
  }
  return rows;
}

}  // namespace

std::optional<Chart> bar_chart(const std::string& title, const std::vector<LabelledRecord>& rows) {
  if (rows.empty() || rows.size() > most_bars) return std::nullopt;
  const auto all = [&](auto has) {
    return std::ranges::all_of(
        rows, [&](auto& row) { return !row.result->measured() || has(*row.result); });
  };
  const bool saturations = all([](const Record& row) { return row.saturation().has_value(); });
  const bool rates = all([](const Record& row) { return row.measures_bandwidth(); });
  std::vector<Bar> bars;
  bars.reserve(rows.size());
  for (const LabelledRecord& row : rows) {
    const Record& result = *row.result;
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
    for (const auto& [run, size, rows] : family.like_sets()) {
      std::string title = family.name + (size ? ", " + exact_bytes(*size) : "");
      if (const std::string file = machine.file_of(*run); !file.empty()) title += ", " + file;
      std::vector<LabelledRecord> labelled;
      labelled.reserve(rows.size());
      for (const NamedRecord& row : rows) labelled.push_back({row.name.label(), row.result});
      if (const auto chart = bar_chart(title, labelled)) charts.push_back(*chart);
    }
  }
  return charts;
}

std::vector<LabelledRecord> headline_rows(const MachineResults& machine) {
  std::vector<LabelledRecord> fullest;
  for (const Run& run : machine.runs) {
    std::vector<LabelledRecord> rows = headline_rows(run);
    if (rows.size() >= fullest.size()) fullest = std::move(rows);
  }
  return fullest;
}

}  // namespace saturate::report
