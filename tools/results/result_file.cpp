#include "tools/results/result_file.hpp"

#include <json/reader.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cmath>
#include <cstring>
#include <fstream>
#include <map>
#include <memory>

#include "common/error.hpp"
#include "common/format_version.hpp"
#include "common/text.hpp"
#include "common/units.hpp"

namespace saturate {
namespace {

constexpr std::size_t max_bytes = 256 * MiB;

/// In pieces, because the size of a pipe is not known beforehand.
std::string read_limited(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  std::string text;
  std::array<char, 64 * KiB> piece{};
  while (file.read(piece.data(), piece.size()).gcount() > 0) {
    text.append(piece.data(), static_cast<std::size_t>(file.gcount()));
    if (text.size() > max_bytes)
      throw UsageError("it is past the limit of {}", rounded_bytes(max_bytes));
  }
  if (!file.eof()) throw UsageError("{}", std::strerror(errno));
  return text;
}

Json::Value parse(std::string_view text) {
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF"))
    throw UsageError("it is in UTF-16; save it as UTF-8");
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  if (trimmed(text).empty()) throw UsageError("it is empty");
  Json::CharReaderBuilder settings;
  settings["allowSpecialFloats"] = true;  // Google Benchmark writes NaN and Infinity
  settings["failIfExtra"] = true;
  Json::Value report;
  std::string errors;
  if (!std::unique_ptr<Json::CharReader>(settings.newCharReader())
           ->parse(text.data(), text.data() + text.size(), &report, &errors)) {
    // "* Line 1, Column 5", and the details on further lines
    throw UsageError("it is cut short or is not JSON ({})",
                     lower_case(errors.substr(2, errors.find('\n') - 2)));
  }
  if (!report.isObject() || !report["benchmarks"].isArray())
    throw UsageError("it has no list of \"benchmarks\"");
  if (report["context"].get("saturate_format_version", 0).asInt() > format_version) {
    throw UsageError("it is from a later release of saturate");
  }
  return report;
}

std::optional<double> positive(const Json::Value& value) {
  const bool usable = value.isNumeric() && std::isfinite(value.asDouble()) && value.asDouble() > 0;
  return usable ? std::optional(value.asDouble()) : std::nullopt;
}

Result result_of(const Json::Value& record) {
  const std::string name = record.get("time_unit", "ns").asString();
  const auto* const unit =
      std::ranges::find(time_units, lower_case(trimmed(name)), &TimeUnit::name);
  if (unit == time_units.end()) throw UsageError("'{}' is not a time_unit", name);
  return {.name = record.get("run_name", record["name"]).asString(),
          .seconds = positive(record["real_time"]).value_or(0) / unit->per_second,
          .bytes_per_second = positive(record["bytes_per_second"]),
          .peak_bytes_per_second = positive(record["peak_bytes_per_second"]),
          .in_cache = record.isMember("cache_level")};
}

std::vector<Result> medians_of(const Json::Value& records) {
  std::map<std::string, std::vector<Result>> repetitions;
  std::map<std::string, Result> medians;
  for (const Json::Value& record : records) {
    Result result = result_of(record);
    if (record["error_occurred"].asBool() || result.seconds == 0) continue;
    if (record["aggregate_name"] == "median") medians.emplace(result.name, result);
    if (record["run_type"] != "aggregate") repetitions[result.name].push_back(result);
  }
  for (auto& [name, samples] : repetitions) {
    std::ranges::sort(samples, {}, &Result::seconds);
    medians.emplace(name, samples[samples.size() / 2]);
  }
  std::vector<Result> results;
  results.reserve(medians.size());
  for (auto& [name, result] : medians) results.push_back(std::move(result));
  return results;
}

}  // namespace

std::vector<Result> read_result_file(const std::string& path) {
  try {
    return medians_of(parse(read_limited(path))["benchmarks"]);
  } catch (const UsageError& error) {
    throw UsageError("cannot use '{}': {}", path, error.what());
  } catch (const Json::Exception& error) {
    throw UsageError("cannot use '{}': it is not laid out as a result file ({})", path,
                     error.what());
  }
}

}  // namespace saturate
