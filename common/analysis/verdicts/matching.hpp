#pragma once

#include <string>
#include <vector>

#include "common/analysis/verdicts/verdict.hpp"

namespace saturate::compare {

/// Gives the comparison a row for each result whose name passes `filter`: the new side's in their
/// order, then those that it lacks. Throws UsageError if no row is on both sides.
void match_rows(Comparison& comparison, std::vector<Record> before, std::vector<Record> after,
                const std::string& filter);

}  // namespace saturate::compare
