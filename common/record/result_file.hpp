#pragma once

#include <string>

#include "common/base/json.hpp"
#include "common/record/run.hpp"

namespace saturate {

/// All of a run but its records.
[[nodiscard]] Run read_context(JsonView context);

/// Reads Google Benchmark JSON that has at least one row. Throws UsageError, naming the file and
/// the cause.
[[nodiscard]] Run read_result_file(const std::string& path);

}  // namespace saturate
