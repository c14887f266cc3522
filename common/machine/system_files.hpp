#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <string>

namespace saturate {

/// The trimmed text of a small file; empty if it cannot be read, as is usual in /sys and /proc.
[[nodiscard]] std::string read_text(const std::filesystem::path& file);

using Fields = std::map<std::string, std::string, std::less<>>;

/// The `key<separator>value` lines of a file. The first of a repeated key wins.
[[nodiscard]] Fields read_fields(const std::filesystem::path& file, char separator);

}  // namespace saturate
