
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "common/analysis/verdicts/verdict.hpp"

namespace saturate::compare {
namespace {

/// A file with statistics alone may lack their count. It is then the fewest that give a deviation.
std::size_t samples_of(const Record& record) {
  if (const std::size_t count = record.repetitions().size(); count > 0) return count;
  return record.noise() ? std::max<std::size_t>(record.find(Statistic::mean)->iterations, 2) : 1;
}

Estimate log_time(const Record& record) {
  if (const auto times = record.repetitions(); !times.empty())
    return trimmed_mean(logarithms(times));
  if (!record.noise()) return {std::log(record.seconds)};
  const auto count = static_cast<double>(samples_of(record));
  return {std::log(record.find(Statistic::mean)->seconds), *record.noise() / std::sqrt(count),
          count - 1};
}

void estimate_change(Match& row) {
  if (!row.before || !row.after || !row.before->measured() || !row.after->measured()) return;
  const Estimate before = log_time(*row.before);
  const Estimate after = log_time(*row.after);
  row.change = difference(before, after);
  row.change->value -= std::log(work_ratio(*row.after, *row.before).ratio);
  row.samples = std::min(samples_of(*row.before), samples_of(*row.after));
  row.before = at_time(std::move(*row.before), std::exp(before.value));
  row.after = at_time(std::move(*row.after), std::exp(after.value));
}

/// The noise between two runs, from how the changes of rows with one sample spread around their
/// middle. A slowdown that they all share is no part of it.
struct RunNoise {
  static constexpr std::size_t least_rows = 5;

  RunNoise(const std::vector<Match>& rows, double threshold) {
    std::vector<double> changes;
    for (const Match& row : rows) {
      if (row.samples == 1) changes.push_back(row.change->value);
    }
    if (changes.size() < least_rows) return;
    const auto count = static_cast<double>(changes.size());
    all_slower = change_of(std::reduce(changes.begin(), changes.end()) / count) > threshold;
    const double middle = median(changes);
    for (double& change : changes) change = std::abs(change - middle);
    deviation = deviation_for(median(changes));
    reach = std::min(lone_timing(0, *deviation).interval(false_doubt_rate / count).high,
                     std::numbers::ln2);
  }

  std::optional<double> deviation;
  double reach = 0;  // the largest change that it explains
  bool all_slower = false;
};

/// One sample proves nothing, but it can stand out from the noise or lie well within it.
void judge_one_sample(Match& row, const RunNoise& noise, double threshold, double risk) {
  if (noise.deviation) row.change = lone_timing(row.change->value, *noise.deviation);
  judge(row, threshold, risk);
  if (!noise.deviation || row.verdict == Verdict::unchanged) return;
  row.verdict = Verdict::unconfirmed;
  row.doubtful = change_of(row.change->value) > threshold &&
                 (noise.all_slower || row.change->value >= noise.reach);
}

void judge_repetitions(Match& row, double threshold, double risk) {
  judge(row, threshold, risk);
  // With two or three of them, no slowdown is large enough for the interval to exclude zero.
  if (row.doubtful && row.change &&
      row.change->value - 2 * row.change->error >= std::numbers::ln2) {
    row.verdict = Verdict::regressed;
    row.doubtful = false;
  }
}

/// A disturbed time is too long: a new one can feign a slowdown, and an old one can hide it.
void allow_for_disturbance(Match& row) {
  if (!row.change || (!row.before->disturbed() && !row.after->disturbed())) return;
  row.add_note(row.before->disturbed() ? "the old run was disturbed" : "the new run was disturbed");
  const bool is_too_slow = row.verdict == Verdict::regressed;
  if (is_too_slow ? row.after->disturbed() : row.before->disturbed()) {
    row.verdict = Verdict::unconfirmed;
    row.doubtful = true;
  }
}

}  // namespace

Comparison compare_runs(Run before, Run after, const Criteria& criteria) {
  Comparison comparison{
      .old_name = before.path,
      .new_name = after.path,
      .method = "separate runs",
      .threshold = criteria.threshold.value_or(unpaired_threshold),
      .strict = criteria.strict,
      .advice = "Run both with --benchmark_repetitions=10 or more, or compare the executables."};
  if (const auto unlike = differences(before.hardware, after.hardware); !unlike.empty()) {
    const std::string fact = fmt::format("'{}' and '{}' are from different hardware ({})",
                                         before.path, after.path, fmt::join(unlike, "; "));
    if (!criteria.allow_different_hardware) {
      throw UsageError("{}; --allow-different-hardware compares them all the same", fact);
    }
    comparison.warnings.push_back(fact);
  }
  match_rows(comparison, std::move(before.records), std::move(after.records), criteria.filter);
  for (Match& row : comparison.rows) estimate_change(row);
  const auto tests = static_cast<double>(std::max<std::size_t>(comparison.count_with_change(), 1));
  const RunNoise noise(comparison.rows, comparison.threshold);
  for (Match& row : comparison.rows) {
    if (row.samples == 1) {
      judge_one_sample(row, noise, comparison.threshold, false_alarm_rate / tests);
    } else {
      judge_repetitions(row, comparison.threshold, false_alarm_rate / tests);
    }
    allow_for_disturbance(row);
  }
  return comparison;
}

}  // namespace saturate::compare
