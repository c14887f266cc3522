#include "tools/compare_results/files.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "tools/compare_results/matching.hpp"

namespace saturate::compare {
namespace {

Estimate log_time(const Result& result) {
  if (!result.repetitions.empty()) return trimmed_mean(logarithms(result.repetitions));
  if (!result.aggregates) return {std::log(result.seconds)};
  const auto& [mean, deviation, count] = *result.aggregates;
  return {std::log(mean), deviation / mean / std::sqrt(count), count - 1.0};
}

std::size_t samples_of(const Result& result) {
  return result.aggregates ? static_cast<std::size_t>(result.aggregates->count)
                           : std::max<std::size_t>(result.repetitions.size(), 1);
}

void estimate_change(Row& row) {
  if (!row.before || !row.after || !row.before->measured() || !row.after->measured()) return;
  const Estimate before = log_time(*row.before);
  const Estimate after = log_time(*row.after);
  row.change = difference(before, after);
  row.samples = std::min(samples_of(*row.before), samples_of(*row.after));
  row.before = row.before->at(std::exp(before.value));
  row.after = row.after->at(std::exp(after.value));
}

}  // namespace

Comparison compare_runs(Run before, Run after, const Options& options) {
  Comparison comparison{
      .old_name = before.path,
      .new_name = after.path,
      .method = "separate runs",
      .threshold = options.threshold.value_or(unpaired_threshold),
      .advice = "run both with --benchmark_repetitions=10 or more, or compare the executables"};
  if (const auto unlike = differences(before.hardware, after.hardware); !unlike.empty()) {
    const std::string fact = fmt::format("'{}' and '{}' are from different hardware ({})",
                                         before.path, after.path, fmt::join(unlike, "; "));
    if (!options.allow_different_hardware) {
      throw UsageError("{}; --allow-different-hardware compares them all the same", fact);
    }
    comparison.warnings.push_back(fact);
  }
  match_rows(comparison, std::move(before.results), std::move(after.results), options.filter);
  for (Row& row : comparison.rows) estimate_change(row);
  const auto tests = static_cast<double>(std::max<std::size_t>(comparison.count_with_change(), 1));
  for (Row& row : comparison.rows) judge(row, comparison.threshold, false_alarm_rate / tests);
  return comparison;
}

}  // namespace saturate::compare
