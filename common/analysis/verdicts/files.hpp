#pragma once

#include "common/analysis/verdicts/verdict.hpp"
#include "tools/compare_results/options.hpp"

namespace saturate::compare {

/// Compares the repetitions of two finished runs. Throws UsageError.
[[nodiscard]] Comparison compare_runs(Run before, Run after, const Options& options);

}  // namespace saturate::compare
