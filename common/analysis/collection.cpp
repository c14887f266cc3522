#include "common/analysis/collection.hpp"

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <unordered_map>

#include "common/analysis/statistics/estimate.hpp"
#include "common/base/error.hpp"
#include "common/base/filter.hpp"
#include "common/base/lists.hpp"
#include "common/base/text.hpp"
#include "common/record/result_file.hpp"

namespace saturate {
namespace {

namespace fs = std::filesystem;

/// With the numbers in their names in order: 9.json before 10.json.
std::vector<std::string> files_in(const std::string& folder) {
  std::vector<std::string> files;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error), end; entry != end;
       entry.increment(error)) {
    const fs::path& path = entry->path();
    if (path.filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (lower_case(path.extension().string()) == ".json" && !entry->is_directory()) {
      files.push_back(path);
    }
  }
  if (error) throw UsageError("cannot use '{}': {}", folder, error.message());
  if (files.empty()) throw UsageError("cannot use '{}': it has no .json files", folder);
  std::ranges::sort(files, [](auto& a, auto& b) { return strverscmp(a.c_str(), b.c_str()) < 0; });
  return files;
}

const Record& typical_of(const Series& series) {
  if (series.last().error) return series.last();
  std::vector<const Record*> results;
  for (const bool with_disturbed : {false, true}) {
    for (const auto& [run, record] : series.points) {
      if (record->measured() && (with_disturbed || !record->disturbed())) results.push_back(record);
    }
    if (!results.empty()) return *low_median(results, &Record::seconds);
  }
  return series.last();
}

}  // namespace

std::vector<Run> read_collection(const std::vector<std::string>& paths, const Metric& metric) {
  std::vector<Run> runs;
  for (const std::string& path : paths) {
    std::error_code unusable;  // which reading it will report
    for (const auto& file : fs::is_directory(path, unusable) ? files_in(path) : std::vector{path}) {
      runs.push_back(read_result_file(file, metric));
    }
  }
  return runs;
}

std::vector<std::vector<Run>> by_hardware(std::vector<Run> runs) {
  return grouped(std::move(runs), [](const Run& run) { return describe(run.hardware); });
}

Run merged(std::vector<Run> files) {
  if (files.size() == 1) return std::move(files.front());
  files.back().records = mapped(series_of(files), typical_of);
  return std::move(files.back());
}

std::vector<Series> series_of(const std::vector<Run>& runs, const std::string& filter) {
  std::vector<Series> all;
  std::unordered_map<std::size_t, std::size_t> positions;
  for (const Run& run : runs) {
    for (const Record& record : run.records) {
      const auto [position, is_new] = positions.try_emplace(record.key, all.size());
      Series& series = is_new ? all.emplace_back() : all[position->second];
      series.points.push_back({&run, &record});
    }
  }
  const Filter wanted(filter);
  std::erase_if(all, [&](const Series& series) { return !wanted.matches(series.last().name()); });
  return all;
}

}  // namespace saturate
