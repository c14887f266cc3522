#pragma once

#include <vector>

#include "common/base/json.hpp"
#include "common/record/record.hpp"

namespace saturate {

/// Gathers the "benchmarks" of any Google Benchmark version's report into records, without keys.
/// Skipped rows and complexity fits are left out. Throws UsageError.
[[nodiscard]] std::vector<Record> read_records(JsonView report);

/// The figures of one of our entries that are not fields of every row.
[[nodiscard]] Counts counters_in(JsonView entry);

/// The "real_time" or "cpu_time" of an entry in seconds; 0 if it is not usable.
[[nodiscard]] double seconds_of(JsonView entry, const char* time = "real_time");

}  // namespace saturate
