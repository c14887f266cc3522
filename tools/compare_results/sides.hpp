#pragma once

#include "common/analysis/verdicts/verdict.hpp"
#include "tools/compare_results/options.hpp"

namespace saturate::compare {

/// Finds out what OLD and NEW are, and compares them as such. Throws UsageError.
[[nodiscard]] Comparison compare_sides(const Options& options);

}  // namespace saturate::compare
