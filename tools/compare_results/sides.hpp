#pragma once

#include "tools/compare_results/options.hpp"
#include "tools/compare_results/verdict.hpp"

namespace saturate::compare {

/// Finds out what OLD and NEW are, and compares them as such. Throws UsageError.
[[nodiscard]] Comparison compare_sides(const Options& options);

}  // namespace saturate::compare
