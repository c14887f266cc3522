#pragma once

#include <functional>

#include "tools/compare_results/contestant.hpp"
#include "tools/compare_results/verdict.hpp"

namespace saturate::compare {

/// Measures and judges the comparison's rows, which so far only tell what each side has. It goes on
/// until every verdict is clear or time is up, but always finishes the first round.
void measure_in_rounds(Comparison& comparison, Contestant& before, Contestant& after,
                       const std::function<bool()>& time_is_up);

}  // namespace saturate::compare
