#include "common/analysis/verdicts/verdict.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace saturate::compare {
namespace {

constexpr double rounding = 1e-9;

bool failed(const std::optional<Record>& side) { return side && side->error; }

void judge_incomplete(Match& row) {
  if (failed(row.after)) {
    row.verdict = Verdict::failed;
    row.note = (failed(row.before) ? "it failed before too: " : "") + *row.after->error;
  } else if (!row.after) {
    row.verdict = Verdict::missing;
  } else if (!row.before || failed(row.before)) {
    row.verdict = Verdict::added;
    if (row.before) row.note = "it failed before: " + *row.before->error;
  } else {
    row.verdict = Verdict::unconfirmed;
    row.note = no_usable_time;
  }
}

void judge_change(Match& row, double threshold, double risk) {
  const auto matters = [&](double logarithm) {
    return std::abs(change_of(logarithm)) > threshold + rounding;
  };
  row.verdict = Verdict::unconfirmed;
  if (const auto [ratio, unit] = work_ratio(*row.after, *row.before); !unit.empty()) {
    row.note = fmt::format("the work differs: {:.3g} times the {}, so the time is for equal work",
                           ratio, unit);
  }
  const std::optional<Interval> likely = row.interval_95();
  if (!likely) return;
  row.corrected_interval = row.change->interval(risk);
  if (matters(row.change->value) && row.corrected_interval->excludes_zero()) {
    row.verdict = row.change->value > 0 ? Verdict::regressed : Verdict::improved;
  } else if (!matters(likely->low) && !matters(likely->high)) {
    row.verdict = Verdict::unchanged;
  }
}

bool is_worse(const Match& row, bool strict) {
  if (row.verdict == Verdict::failed) return strict || !failed(row.before);
  return row.verdict == Verdict::regressed ||
         (strict && (row.verdict == Verdict::missing || row.verdict == Verdict::unconfirmed));
}

}  // namespace

bool is_newly_worse(const Match& row) { return row.before && is_worse(row, false); }

std::optional<Interval> Match::interval_95() const {
  return change && change->has_interval() ? std::optional(change->interval(0.05)) : std::nullopt;
}

void judge(Match& row, double threshold, double risk) {
  row.change ? judge_change(row, threshold, risk) : judge_incomplete(row);
  row.doubtful = row.verdict == Verdict::unconfirmed &&
                 (!row.corrected_interval || change_of(row.change->value) > threshold + rounding);
}

std::optional<double> Comparison::geomean_change() const {
  double sum = 0;
  for (const Match& row : rows) sum += row.change.value_or(Estimate{}).value;
  const auto matched = static_cast<double>(count_with_change());
  return matched > 0 ? std::optional(std::expm1(sum / matched)) : std::nullopt;
}

std::size_t Comparison::count(Verdict verdict) const {
  return static_cast<std::size_t>(std::ranges::count(rows, verdict, &Match::verdict));
}

std::size_t Comparison::count_with_change() const {
  return static_cast<std::size_t>(
      std::ranges::count_if(rows, [](const Match& row) { return row.change.has_value(); }));
}

Conclusion Comparison::conclusion() const {
  Conclusion conclusion;
  for (const Match& row : rows) {
    if (is_worse(row, strict)) {
      ++conclusion.worse;
    } else if (row.doubtful) {
      ++conclusion.doubtful;
    } else if (const std::optional<Interval> likely = row.interval_95()) {
      conclusion.add_cleared(row.name(), change_of(likely->high), threshold);
    }
  }
  return conclusion;
}

}  // namespace saturate::compare
