#pragma once

#include <json/value.h>

#include <span>

#include "common/harness/options.hpp"
#include "common/harness/row.hpp"

namespace saturate {

/// The "benchmarks" of a result file, as Google Benchmark lays them out: a record for each
/// repetition and statistic, or a single one for an error. They hold only finite numbers.
[[nodiscard]] Json::Value make_records(std::span<const Row> rows, const Style& style);

}  // namespace saturate
