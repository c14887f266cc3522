#pragma once

#include "common/analysis/verdicts/verdict.hpp"

namespace saturate::compare {

/// Compares the repetitions of two finished runs. Throws UsageError.
[[nodiscard]] Comparison compare_runs(Run before, Run after, const Criteria& criteria);

}  // namespace saturate::compare
