#pragma once

#include <json/value.h>

#include <string>

namespace saturate {

/// Google Benchmark's columns, then ours.
[[nodiscard]] std::string to_csv(const Json::Value& records);

}  // namespace saturate
