#pragma once

#include "bench/pitched/rows.hpp"
#include "common/harness/family.hpp"

namespace saturate::pitched {

/// As many as the size holds when they are packed. They have no address yet.
[[nodiscard]] Rows rows_of(const Axes& axes);

[[nodiscard]] Family family(const Place& place);

}  // namespace saturate::pitched
