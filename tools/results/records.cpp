#include "tools/results/records.hpp"

#include <algorithm>
#include <array>
#include <unordered_map>
#include <unordered_set>

#include "common/error.hpp"
#include "common/text.hpp"
#include "common/units.hpp"

namespace saturate {
namespace {

constexpr std::array usual_statistics{"mean", "median", "stddev", "cv", "BigO", "RMS"};

/// A row's name, and which statistic of it a record has: none for a repetition.
struct Role {
  std::string_view row;
  std::string_view statistic;
};

/// Versions before 1.5 mark a statistic only by a suffix, which a row's own name may have too.
class Roles {
 public:
  explicit Roles(JsonView records) {
    for (const JsonView record : records.elements()) {
      const std::string_view name = record["name"].text();
      if (name.empty()) throw UsageError("it is not laid out as a result file: a row has no name");
      const Role role = by_suffix(name);
      if (role.statistic == "stddev" || role.statistic == "BigO") summarised_.insert(role.row);
    }
  }

  [[nodiscard]] Role of(JsonView record) const {
    const std::string_view name = record["name"].text();
    const std::string_view row = record["run_name"].text();
    if (const auto statistic = record["aggregate_name"].text(); !statistic.empty()) {
      return {row.empty() ? by_suffix(name).row : row, statistic};
    }
    const Role role = by_suffix(name);
    const std::string_view type = record["run_type"].text();
    const bool usual =
        std::ranges::find(usual_statistics, role.statistic) != usual_statistics.end();
    const bool statistic = type == "aggregate" || (type.empty() && usual);
    return statistic && summarised_.contains(role.row) ? role : Role{name};
  }

 private:
  static Role by_suffix(std::string_view name) {
    const std::size_t at = name.rfind('_');
    if (at == std::string_view::npos) return {name};
    return {name.substr(0, at), name.substr(at + 1)};
  }

  std::unordered_set<std::string_view> summarised_;
};

/// 0 if it has no usable time.
double seconds_of(JsonView record) {
  if (!record["real_time"].positive()) return 0;
  const std::string name = lower_case(trimmed(record["time_unit"].text()));
  const auto* const unit =
      std::ranges::find(time_units, name.empty() ? "ns" : name, &TimeUnit::name);
  if (unit == time_units.end()) throw UsageError("'{}' is not a time_unit", name);
  return *record["real_time"].positive() / unit->per_second;
}

struct RowRecords {
  std::string_view name;
  std::vector<JsonView> repetitions;
  std::optional<JsonView> mean;
  std::optional<JsonView> median;
  std::optional<JsonView> deviation;
  std::optional<JsonView> failure;

  void add(JsonView record, std::string_view statistic) {
    if (record["error_occurred"].is_true()) failure = record;
    if (statistic == "stddev") deviation = record;
    if (seconds_of(record) == 0) return;
    if (statistic.empty()) repetitions.push_back(record);
    if (statistic == "mean") mean = record;
    if (statistic == "median") median = record;
  }

  [[nodiscard]] Result result() {
    Result result{.name = std::string(name), .key = std::string(name)};
    if (failure) {
      result.error = (*failure)["error_message"].text();
      return result;
    }
    for (const JsonView record : repetitions) result.repetitions.push_back(seconds_of(record));
    if (repetitions.empty() && mean && deviation) {
      // Without a count, the fewest that give a deviation.
      result.aggregates = {seconds_of(*mean), seconds_of(*deviation),
                           std::max(2, (*mean)["repetitions"].count())};
    }
    if (const std::optional<JsonView> record = typical()) {
      result.seconds = seconds_of(*record);
      result.bytes_per_second = (*record)["bytes_per_second"].positive();
      result.peak_bytes_per_second = (*record)["peak_bytes_per_second"].positive();
      result.cache_level = (*record)["cache_level"].text();
      result.cache_limit = (*record)["cache_limit_bytes"].positive();
    }
    return result;
  }

 private:
  [[nodiscard]] std::optional<JsonView> typical() {
    if (median || repetitions.empty()) return median ? median : mean;
    const auto middle = repetitions.begin() + std::ssize(repetitions) / 2;
    std::ranges::nth_element(repetitions, middle, {}, seconds_of);
    return *middle;
  }
};

}  // namespace

std::vector<Result> results_of(JsonView records) {
  const Roles roles(records);
  std::vector<RowRecords> rows;
  std::unordered_map<std::string_view, std::size_t> positions;
  bool any_time = false;
  for (const JsonView record : records.elements()) {
    any_time |= record["real_time"].is_number() || record["error_occurred"].is_true();
    const auto [name, statistic] = roles.of(record);
    if (statistic == "BigO" || statistic == "RMS" || record["skipped"].is_true()) continue;
    const auto [position, is_new] = positions.try_emplace(name, rows.size());
    if (is_new) rows.push_back({.name = name});
    rows[position->second].add(record, statistic);
  }
  if (!rows.empty() && !any_time) {
    throw UsageError("it is not from Google Benchmark: no row has a \"real_time\"");
  }
  std::vector<Result> results(rows.size());
  std::ranges::transform(rows, results.begin(), &RowRecords::result);
  return results;
}

}  // namespace saturate
