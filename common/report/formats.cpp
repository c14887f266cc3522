#include "common/report/formats.hpp"

#include <fmt/ranges.h>
#include <json/writer.h>

#include <algorithm>
#include <sstream>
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
  return columns;
}

}  // namespace

std::string to_json(const Json::Value& context, Json::Value records) {
  Json::Value report;
  report["context"] = context;
  report["benchmarks"] = std::move(records);
  Json::StreamWriterBuilder writer;
  writer["indentation"] = "  ";
  writer["enableYAMLCompatibility"] = true;  // "key": value, without a space before the colon
  writer["precision"] = 12;
  std::string text;
  std::istringstream lines(Json::writeString(writer, report));
  for (std::string line; std::getline(lines, line); text += '\n') {
    text.append(line, 0, line.find_last_not_of(' ') + 1);  // JsonCpp ends some lines in a space
  }
  return text;
}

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
