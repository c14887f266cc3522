#pragma once

#include <string>

#include "tools/compare_results/options.hpp"
#include "tools/compare_results/verdict.hpp"

namespace saturate::compare {

[[nodiscard]] std::string format_comparison(const Comparison& comparison, Format format);

}  // namespace saturate::compare
