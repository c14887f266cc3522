#include "tools/report_results/machines.hpp"

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>
#include <tuple>

#include "common/record/commit_order.hpp"

namespace saturate::report {
namespace {

bool is_history(const std::vector<Run>& runs) {
  std::set<std::string> versions;
  for (const Run& run : runs) versions.insert(version_of(run));
  return versions.size() >= least_versions;
}

bool is_by_intensity(const Record& result) {
  return !parameter(result.name, "flop_per_byte").empty();
}

}  // namespace

std::vector<NamedRecord> FamilyRows::at_full_size() const {
  std::vector<NamedRecord> chosen;
  std::map<std::string, std::size_t> positions;
  for (const NamedRecord& row : rows) {
    if (is_by_intensity(*row.result)) continue;
    const auto [position, is_new] = positions.try_emplace(row.name.label(), chosen.size());
    if (is_new) chosen.push_back(row);
    if (row.name.size > chosen[position->second].name.size) chosen[position->second] = row;
  }
  return chosen;
}

std::vector<LikeRows> FamilyRows::like_sets() const {
  std::vector<LikeRows> sets;
  for (const NamedRecord& row : at_full_size()) {
    const auto has_it = [&](const LikeRows& set) {
      return set.run == row.run && set.size == row.name.size;
    };
    if (std::ranges::any_of(sets, has_it)) continue;
    LikeRows& set = sets.emplace_back(LikeRows{row.run, row.name.size});
    for (const Record& result : row.run->records) {
      const RowName parts(result.label());
      if (parts.family == name && parts.size == set.size && !is_by_intensity(result))
        set.rows.push_back({parts, &result, row.run});
    }
  }
  std::ranges::sort(sets, std::greater(), [](const LikeRows& set) {
    std::set<std::string_view> variants;
    for (const NamedRecord& row : set.rows) variants.insert(row.name.variant);
    return std::tuple(variants.size(), set.size, set.run);
  });
  return sets;
}

std::set<const Run*> MachineResults::current_runs() const {
  std::set<const Run*> current;
  for (const Series& row : series) current.insert(row.points.back().run);
  return current;
}

std::string MachineResults::file_of(const Run& run) const {
  return runs.size() > 1 ? std::filesystem::path(run.path).filename().string() : "";
}

MachineResults::MachineResults(std::vector<Run> own_runs)
    : runs(std::move(own_runs)), name(runs.back().host_name), series(series_of(runs)) {
  if (name.empty()) name = std::filesystem::path(runs.back().path).stem();
  std::map<std::string, std::size_t> positions;
  for (const Series& row : series) {
    const RowName parts(row.last().label());
    const auto [position, is_new] = positions.try_emplace(parts.family, families.size());
    if (is_new) families.push_back({parts.family});
    families[position->second].rows.push_back(
        {parts, row.points.back().result, row.points.back().run});
  }
}

std::vector<MachineResults> machines_of(std::vector<Run> runs) {
  std::vector<MachineResults> machines;
  for (std::vector<Run>& alike : by_hardware(std::move(runs))) {
    sort_by_commit(alike);
    const bool history = is_history(alike);
    std::map<std::string, std::vector<Run>> by_host;
    for (Run& run : alike) by_host[history ? "" : run.host_name].push_back(std::move(run));
    for (auto& [host, own] : by_host) machines.emplace_back(std::move(own));
  }
  std::map<std::string, int> uses;
  for (MachineResults& machine : machines) {
    if (const int count = ++uses[machine.name]; count > 1)
      machine.name += " (" + std::to_string(count) + ')';
  }
  return machines;
}

}  // namespace saturate::report
