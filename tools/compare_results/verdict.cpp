#include "tools/compare_results/verdict.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace saturate::compare {
namespace {

constexpr double rounding = 1e-9;

bool failed(const std::optional<Result>& side) { return side && side->error; }

void judge_incomplete(Row& row) {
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
    row.note = "it has no usable time";
  }
}

}  // namespace

bool Row::is_worse() const {
  return verdict == Verdict::regressed || (verdict == Verdict::failed && !failed(before));
}

void judge(Row& row, double threshold, double risk) {
  if (!row.change) return judge_incomplete(row);
  const double change = std::expm1(row.change->value);
  const bool matters = std::abs(change) > threshold + rounding;
  if (row.change->has_interval()) row.corrected_interval = row.change->interval(risk);
  // With two or three samples, no slowdown is large enough for the interval to exclude zero.
  const bool twice_as_slow =
      row.change->value - 2 * row.change->error >= std::numbers::ln2 - rounding;
  const bool proved =
      twice_as_slow || (row.corrected_interval && row.corrected_interval->excludes_zero());
  if (matters && proved) {
    row.verdict = change > 0 ? Verdict::regressed : Verdict::improved;
  } else {
    row.verdict = !matters && row.corrected_interval ? Verdict::unchanged : Verdict::unconfirmed;
  }
}

std::optional<double> Comparison::geomean_change() const {
  double sum = 0;
  for (const Row& row : rows) sum += row.change.value_or(Estimate{}).value;
  const auto matched = static_cast<double>(count_with_change());
  return matched > 0 ? std::optional(std::expm1(sum / matched)) : std::nullopt;
}

std::size_t Comparison::count(Verdict verdict) const {
  return static_cast<std::size_t>(std::ranges::count(rows, verdict, &Row::verdict));
}

std::size_t Comparison::count_with_change() const {
  return static_cast<std::size_t>(
      std::ranges::count_if(rows, [](const Row& row) { return row.change.has_value(); }));
}

bool Comparison::passed() const { return std::ranges::none_of(rows, &Row::is_worse); }

}  // namespace saturate::compare
