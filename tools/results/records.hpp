#pragma once

#include <vector>

#include "tools/results/json_document.hpp"
#include "tools/results/result.hpp"

namespace saturate {

/// Gathers the "benchmarks" of any Google Benchmark version into rows. Skipped rows and complexity
/// fits are left out. Throws UsageError.
[[nodiscard]] std::vector<Result> results_of(JsonView records);

}  // namespace saturate
