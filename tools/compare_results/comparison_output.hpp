#pragma once

#include <string>

#include "common/analysis/verdicts/verdict.hpp"
#include "tools/compare_results/options.hpp"

namespace saturate::compare {

[[nodiscard]] std::string format_comparison(const Comparison& comparison, Format format);

}  // namespace saturate::compare
