#include "common/record/reader.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <tuple>
#include <unordered_map>
#include <unordered_set>

#include "common/base/error.hpp"
#include "common/base/text.hpp"
#include "common/base/units.hpp"
#include "common/record/run_settings.hpp"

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

/// What a report's context tells about the meaning of its figures.
struct Dialect {
  explicit Dialect(JsonView context) : saturate(context["saturate_format_version"].is_number()) {
    // Releases before 1.8.4 give no version.
    std::string version(context["library_version"].text());
    if (version.starts_with('v')) version.erase(0, 1);
    times_divided_by_threads = strverscmp(version.c_str(), "1.9") < 0;
    rates_of_one_thread = strverscmp(version.c_str(), "1.9.5") < 0;
  }

  bool saturate;
  bool times_divided_by_threads;
  bool rates_of_one_thread;  // a rate times the record's time is then the work of one thread
};

struct RowRecords {
  std::string_view name;
  int namesakes = 0;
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

  [[nodiscard]] Record result(const Dialect& dialect) {
    Record result{.name = std::string(name),
                  .namesakes = namesakes,
                  .is_latency = dialect.saturate && names_a_latency(name)};
    if (failure) {
      result.error = (*failure)["error_message"].text();
      return result;
    }
    const RunSettings settings(name);
    const auto seconds = [&](JsonView record) {
      return seconds_of(record) * (dialect.times_divided_by_threads ? settings.threads : 1);
    };
    if (repetitions.size() > 1) {
      result.repetitions.resize(repetitions.size());
      std::ranges::transform(repetitions, result.repetitions.begin(), seconds);
    } else if (repetitions.empty() && mean && deviation) {
      // Without a count, the fewest that give a deviation.
      result.aggregates = {seconds(*mean), seconds(*deviation),
                           std::max(2, (*mean)["repetitions"].count())};
    }
    if (const std::optional<JsonView> record = typical()) {
      result.seconds = seconds(*record);
      result.amount = amount(*record, settings, dialect);
      result.bytes_per_second = (*record)["bytes_per_second"].positive();
      add_own_fields(result, *record);
    }
    return result;
  }

 private:
  [[nodiscard]] std::optional<JsonView> typical() {
    if (median || repetitions.empty()) return median ? median : mean;
    const auto middle = repetitions.begin() + std::ssize(repetitions) / 2;
    std::ranges::nth_element(repetitions, middle, {},
                             [](JsonView record) { return seconds_of(record); });
    return *middle;
  }

  /// From a repetition if there is one, since only there do the rate and the time go together.
  [[nodiscard]] Amount amount(JsonView typical, const RunSettings& settings,
                              const Dialect& dialect) const {
    const JsonView record = repetitions.empty() ? typical : repetitions.front();
    const double cpu = settings.rates_by_cpu_time ? seconds_of(record, "cpu_time") : 0;
    const double seconds =
        (cpu > 0 ? cpu : seconds_of(record)) * (dialect.rates_of_one_thread ? settings.threads : 1);
    const bool chosen = !repetitions.empty() && !settings.fixed_iterations && !dialect.saturate;
    return {seconds * record["bytes_per_second"].positive().value_or(0),
            seconds * record["items_per_second"].positive().value_or(0),
            chosen ? record["iterations"].positive().value_or(0) : 0};
  }

  static void add_own_fields(Record& result, JsonView record) {
    result.peak_bytes_per_second = record["peak_bytes_per_second"].positive();
    result.cache_level = record["cache_level"].text();
    result.cache_limit = record["cache_limit_bytes"].positive();
    result.partly_cached = record["label"].text().find("partly cached") != std::string_view::npos;
    result.disturbed = !record["disturbed"].text().empty();
  }
};

/// Two benchmarks may have one name. Their indices tell them apart, in versions that give those.
class RowFinder {
 public:
  explicit RowFinder(std::vector<RowRecords>& rows) : rows_(rows) {}

  [[nodiscard]] RowRecords& row_of(JsonView record, std::string_view name) {
    const int family = record["family_index"].count();
    const int instance = record["per_family_instance_index"].count();
    const auto [position, is_new] = positions_.try_emplace({name, family, instance}, rows_.size());
    if (is_new) rows_.push_back({name, counts_[name]++});
    return rows_[position->second];
  }

 private:
  using Identity = std::tuple<std::string_view, int, int>;

  struct Hash {
    std::size_t operator()(const Identity& identity) const {
      const auto& [name, family, instance] = identity;
      return std::hash<std::string_view>()(name) + static_cast<unsigned>(family ^ instance);
    }
  };

  std::vector<RowRecords>& rows_;
  std::unordered_map<Identity, std::size_t, Hash> positions_;
  std::unordered_map<std::string_view, int> counts_;
};

}  // namespace

double seconds_of(JsonView record, const char* time) {
  const std::optional<double> figure = record[time].positive();
  if (!figure) return 0;
  const std::string name = lower_case(trimmed(record["time_unit"].text()));
  const auto* const unit =
      std::ranges::find(time_units, name.empty() ? "ns" : name, &TimeUnit::name);
  if (unit == time_units.end()) throw UsageError("'{}' is not a time_unit", name);
  return *figure / unit->per_second;
}

std::vector<Record> read_records(JsonView report) {
  const JsonView records = report["benchmarks"];
  const Roles roles(records);
  std::vector<RowRecords> rows;
  RowFinder finder(rows);
  bool any_time = false;
  for (const JsonView record : records.elements()) {
    any_time |= record["real_time"].is_number() || record["error_occurred"].is_true();
    const auto [name, statistic] = roles.of(record);
    if (statistic == "BigO" || statistic == "RMS" || record["skipped"].is_true()) continue;
    finder.row_of(record, name).add(record, statistic);
  }
  if (!rows.empty() && !any_time) {
    throw UsageError("it is not from Google Benchmark: no row has a \"real_time\"");
  }
  const Dialect dialect(report["context"]);
  std::vector<Record> results(rows.size());
  std::ranges::transform(rows, results.begin(), [&](auto& row) { return row.result(dialect); });
  return results;
}

}  // namespace saturate
