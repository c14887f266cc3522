#pragma once

#include <array>
#include <map>
#include <string>

#include "common/analysis/verdicts/verdict.hpp"
#include "tools/compare_results/options.hpp"

namespace saturate::compare {

struct Executable {
  std::string name;  // as the user knows it
  std::string path;
  std::map<std::string, std::string> environment;  // on top of ours
};

/// Measures the old and the new one in the closest pairing that both support. Throws UsageError.
[[nodiscard]] Comparison compare_executables(const std::array<Executable, 2>& executables,
                                             const Options& options);

/// Finds out what OLD and NEW are, and compares them as such. Throws UsageError.
[[nodiscard]] Comparison compare_sides(const Options& options);

}  // namespace saturate::compare
