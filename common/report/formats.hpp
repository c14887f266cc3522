#pragma once

#include <json/value.h>

#include <string>

namespace saturate {

/// Strict JSON.
[[nodiscard]] std::string to_json(const Json::Value& context, Json::Value records);

/// Google Benchmark's columns, then ours.
[[nodiscard]] std::string to_csv(const Json::Value& records);

}  // namespace saturate
