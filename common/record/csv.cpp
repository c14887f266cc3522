#include "common/record/csv.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <vector>

namespace saturate {
namespace {

std::string csv_text(const std::string& text) {
  std::string field = "\"";
  for (const char c : text) field.append(c == '"' ? 2 : 1, c);
  return field + '"';
}

std::string csv_field(const Json::Value& value) {
  if (value.isString()) return csv_text(value.asString());
  return value.type() == Json::realValue ? fmt::format("{}", value.asDouble()) : value.asString();
}

std::vector<std::string> csv_columns(const Json::Value& records) {
  std::vector<std::string> columns{"name",
                                   "iterations",
                                   "real_time",
                                   "cpu_time",
                                   "time_unit",
                                   "bytes_per_second",
                                   "items_per_second",
                                   "label",
                                   "error_occurred",
                                   "error_message",
                                   "peak_bytes_per_second",
                                   "saturation_pct",
                                   "relative_error"};
  for (const Json::Value& record : records) {
    for (const std::string& key : record.getMemberNames()) {
      const bool counter = record[key].type() == Json::realValue;
      if (counter && std::ranges::find(columns, key) == columns.end()) columns.push_back(key);
    }
  }
  for (const char* text : {"method", "cache_level", "link_shortfall", "disturbed"}) {
    const auto has_it = [&](const Json::Value& record) { return record.isMember(text); };
    if (std::any_of(records.begin(), records.end(), has_it)) columns.emplace_back(text);
  }
  return columns;
}

}  // namespace

std::string to_csv(const Json::Value& records) {
  const std::vector<std::string> columns = csv_columns(records);
  std::string text = fmt::format("{}\n", fmt::join(columns, ","));
  for (const Json::Value& record : records) {
    for (const std::string& column : columns) text += csv_field(record[column]) + ',';
    text.back() = '\n';
  }
  return text;
}

}  // namespace saturate
