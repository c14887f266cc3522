#include "common/record/writer.hpp"

#include <cmath>

#include "common/harness/group.hpp"

namespace saturate {
namespace {

/// What all of a row's records have in common.
Json::Value identity(const Row& row, Json::UInt64 index, TimeUnit unit) {
  Json::Value record;
  record["name"] = record["run_name"] = row_name(*row.variant, row.config);
  record["family_index"] = index;
  record["per_family_instance_index"] = 0;
  record["run_type"] = "iteration";
  record["repetitions"] = Json::UInt64{row.error ? 1 : row.repetitions.size()};
  record["threads"] = row.config.threads.value_or(1);
  record["time_unit"] = std::string(unit.name);

  std::string label = row.ceiling.cache.empty() ? "" : "fits in " + row.ceiling.cache;
  for (const Remark& remark : row.remarks()) {
    label.append(label.empty() ? "" : ", ").append(remark.label);
  }
  if (!label.empty()) record["label"] = label;
  if (!row.method.empty()) record["method"] = row.method;
  if (!row.disturbance.empty() && !row.error) record["disturbed"] = row.disturbance;
  if (!row.link_shortfall.empty()) record["link_shortfall"] = row.link_shortfall;
  if (!row.ceiling.cache.empty()) {
    record["cache_level"] = row.ceiling.cache;
    record["cache_limit_bytes"] = Json::UInt64{row.ceiling.cache_limit};
  }
  return record;
}

void add_number(Json::Value& record, const std::string& key, std::optional<double> value) {
  if (value && std::isfinite(*value)) record[key] = *value;
}

void add_times(Json::Value& record, const Sample& sample, double scale) {
  const auto finite = [](double value) { return std::isfinite(value) ? value : 0; };
  record["iterations"] = Json::Int64{sample.iterations};
  record["real_time"] = finite(sample.real_seconds * scale);
  record["cpu_time"] = finite(sample.cpu_seconds * scale);
}

void add_sample(Json::Value& record, const Sample& sample, double time_scale) {
  add_times(record, sample, time_scale);
  add_number(record, "bytes_per_second", sample.bytes_per_second);
  for (const auto& [name, value] : sample.counters) add_number(record, name, value);
}

/// For records whose rate is a bandwidth, not a spread.
void add_judgement(Json::Value& record, const Row& row, const Sample& sample) {
  add_number(record, "peak_bytes_per_second", row.ceiling.peak);
  add_number(record, "saturation_pct", row.ceiling.saturation(sample.bytes_per_second));
  add_number(record, "relative_error", row.relative_error);
}

void append_error(Json::Value& records, Json::Value record, const std::string& message) {
  record["repetition_index"] = 0;
  record["error_occurred"] = true;
  record["error_message"] = message;
  add_times(record, Sample{}, 0);
  records.append(std::move(record));
}

void append_repetitions(Json::Value& records, const Json::Value& common, const Row& row,
                        TimeUnit unit) {
  int index = 0;
  for (const Sample& sample : row.repetitions) {
    Json::Value& record = records.append(common);
    record["repetition_index"] = index++;
    add_sample(record, sample, unit.per_second);
    add_judgement(record, row, sample);
  }
}

void append_statistics(Json::Value& records, const Json::Value& common, const Row& row,
                       TimeUnit unit) {
  for (const std::string name : {"mean", "median", "stddev", "cv"}) {
    const Sample& sample = row.statistics.at(name);
    Json::Value& record = records.append(common);
    record["name"] = record["run_name"].asString() + '_' + name;
    record["run_type"] = "aggregate";
    record["aggregate_name"] = name;
    record["aggregate_unit"] = name == "cv" ? "percentage" : "time";
    add_sample(record, sample, name == "cv" ? 1 : unit.per_second);
    if (name == "mean" || name == "median") add_judgement(record, row, sample);
  }
}

}  // namespace

Json::Value make_records(std::span<const Row> rows, const Style& style) {
  const TimeUnit unit = style.time_unit.value_or(time_units.back());
  Json::Value records(Json::arrayValue);
  Json::UInt64 index = 0;
  for (const Row& row : rows) {
    const Json::Value common = identity(row, index++, unit);
    if (row.error) {
      append_error(records, common, *row.error);
      continue;
    }
    const bool repeated = !row.statistics.empty();
    if (!repeated || !style.aggregates_only) append_repetitions(records, common, row, unit);
    if (repeated) append_statistics(records, common, row, unit);
  }
  return records;
}

}  // namespace saturate
