#pragma once

#include <string>
#include <vector>

#include "common/base/json.hpp"
#include "common/record/metric.hpp"
#include "common/record/record.hpp"
#include "common/record/run.hpp"

namespace saturate {

/// All of a run but its records.
[[nodiscard]] Run read_context(JsonView context);

/// Reads Google Benchmark JSON that has at least one row. Throws UsageError, naming the file and
/// the cause.
[[nodiscard]] Run read_result_file(const std::string& path, const Metric& metric = {});

/// Gathers the "benchmarks" of any Google Benchmark version's report into records, without keys.
/// Skipped rows, complexity fits and rows without the metric are left out. Throws UsageError.
[[nodiscard]] std::vector<Record> read_records(JsonView report, const Metric& metric = {});

/// The figures of one of our entries that are not fields of every row.
[[nodiscard]] Counts counters_in(JsonView entry);

}  // namespace saturate
