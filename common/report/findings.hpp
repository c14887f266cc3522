#pragma once

#include <span>
#include <string>
#include <vector>

#include "common/harness/options.hpp"
#include "common/harness/row.hpp"

namespace saturate {

/// What the rows of a sweep show together, a sentence each.
[[nodiscard]] std::vector<std::string> findings(Sweep sweep, std::span<const Row> rows);

}  // namespace saturate
