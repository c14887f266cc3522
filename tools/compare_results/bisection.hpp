#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/analysis/verdicts/verdict.hpp"
#include "common/base/git.hpp"
#include "tools/compare_results/options.hpp"

namespace saturate::compare {

/// Where one row became slower, or began to fail.
struct Culprit {
  /// Whether the commits are worse than the one before them, in a comparison of their own.
  [[nodiscard]] bool is_confirmed() const { return own && is_newly_worse(*own); }

  Match whole;                  // from the good commit to the bad one
  std::vector<Commit> commits;  // several if those before the last could not be measured
  std::optional<Match> own;
};

struct Bisection {
  /// A slowdown fails only where it has a culprit. Without one, the question stays open.
  [[nodiscard]] Conclusion conclusion() const;

  Comparison whole;
  std::vector<Culprit> culprits;
  std::vector<std::string> skipped;  // a sentence for each commit that could not be used
};

/// Searches the commits between GOOD and BAD for each row that is worse in BAD. Throws UsageError.
[[nodiscard]] Bisection bisect(const Options& options);

}  // namespace saturate::compare
