#pragma once

#include <vector>

#include "common/record/json_file.hpp"
#include "common/record/record.hpp"

namespace saturate {

/// Gathers the "benchmarks" of any Google Benchmark version's report into rows, without keys.
/// Skipped rows and complexity fits are left out. Throws UsageError.
[[nodiscard]] std::vector<Record> read_records(JsonView report);

/// The "real_time" or "cpu_time" of a record in seconds; 0 if it is not usable.
[[nodiscard]] double seconds_of(JsonView record, const char* time = "real_time");

}  // namespace saturate
