#pragma once

#include <string>

#include "common/record/record.hpp"

namespace saturate {

/// Reads Google Benchmark JSON that has at least one row. Throws UsageError, naming the file and
/// the cause.
[[nodiscard]] Run read_result_file(const std::string& path);

}  // namespace saturate
