#include "tools/report_results/machines.hpp"

#include <algorithm>
#include <filesystem>
#include <map>
#include <tuple>

#include "common/base/lists.hpp"
#include "common/record/commit_order.hpp"

namespace saturate::report {
namespace {

bool is_history(const std::vector<Run>& runs) {
  std::set<std::string> versions;
  for (const Run& run : runs) versions.insert(version_of(run));
  return versions.size() >= least_versions;
}

bool is_by_intensity(const Record& record) { return record.axes().has("flop_per_byte"); }

}  // namespace

std::string short_label(const Record& record, std::string_view without) {
  // The passes tell how it is timed, not what.
  return record.numbered(record.row->variant +
                         spell(record.axes().without({"size", "passes", without}), ' '));
}

std::vector<Series::Point> FamilyRows::at_full_size() const {
  const auto alike =
      grouped(filtered(rows, [](auto& row) { return !is_by_intensity(*row.record); }),
              [](auto& row) { return short_label(*row.record); });
  return mapped(alike, [](auto& sizes) {
    return std::ranges::max(sizes, {}, [](auto& row) { return row.record->axes().size(); });
  });
}

std::vector<LikeRows> FamilyRows::like_sets() const {
  std::set<std::pair<const Run*, std::size_t>> seen;
  std::vector<LikeRows> sets;
  for (const auto& [run, chosen] : at_full_size()) {
    if (!seen.emplace(run, chosen->axes().size()).second) continue;
    LikeRows& set = sets.emplace_back(LikeRows{run, chosen->axes().size()});
    for (const Record& record : run->records) {
      if (record.row->work() == name && record.axes().size() == set.size &&
          !is_by_intensity(record))
        set.records.push_back(&record);
    }
  }
  std::ranges::sort(sets, std::greater(), [](const LikeRows& set) {
    std::set<std::string_view> variants;
    for (const Record* record : set.records) variants.insert(record->row->variant);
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
  const auto work_of = [](const Series::Point& row) { return row.record->row->work(); };
  for (const auto& rows :
       grouped(mapped(series, [](auto& row) { return row.points.back(); }), work_of))
    families.push_back({work_of(rows.front()), rows});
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
