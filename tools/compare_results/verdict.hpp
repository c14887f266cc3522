#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/results/result.hpp"
#include "tools/statistics/estimate.hpp"

namespace saturate::compare {

enum class Verdict { regressed, improved, unchanged, unconfirmed, added, missing, failed };

inline constexpr std::array<std::string_view, 7> verdict_names{
    "regressed", "improved", "unchanged", "unconfirmed", "new", "missing", "failed"};

[[nodiscard]] constexpr std::string_view name_of(Verdict verdict) {
  return verdict_names.at(static_cast<std::size_t>(verdict));
}

/// One benchmark on both sides.
struct Row {
  std::optional<Result> before;
  std::optional<Result> after;
  std::optional<Estimate> change;  // of the logarithm of the time, if both sides have one
  std::size_t samples = 0;         // that the change rests on, on the side that has fewer

  Verdict verdict = Verdict::unconfirmed;
  std::optional<Interval> corrected_interval;  // of `change`, which the verdict rests on
  std::string note;

  [[nodiscard]] const std::string& name() const { return after ? after->name : before->name; }

  /// It has regressed, or fails and did not before.
  [[nodiscard]] bool is_worse() const;
};

/// Fills in the verdict. `threshold` is a share of the old time, and `risk` the row's own chance of
/// a false alarm.
void judge(Row& row, double threshold, double risk);

struct Comparison {
  std::string old_name;
  std::string new_name;
  std::string method;
  double threshold = 0;
  std::string advice;  // for unconfirmed rows
  std::vector<std::string> warnings;
  std::vector<Row> rows;

  /// New time over old, less 1, over the rows with a change.
  [[nodiscard]] std::optional<double> geomean_change() const;

  [[nodiscard]] std::size_t count(Verdict verdict) const;
  [[nodiscard]] std::size_t count_with_change() const;
  [[nodiscard]] bool passed() const;
};

}  // namespace saturate::compare
