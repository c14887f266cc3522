#pragma once

#include <json/value.h>

#include <string>

namespace saturate {

/// Strict, indented JSON that ends in a newline.
[[nodiscard]] std::string json_text(const Json::Value& value);

}  // namespace saturate
