#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/analysis/statistics/estimate.hpp"
#include "common/analysis/verdicts/conclusion.hpp"
#include "common/record/run.hpp"

namespace saturate::compare {

enum class Verdict { regressed, improved, unchanged, unconfirmed, added, missing, failed };

inline constexpr std::array<std::string_view, 7> verdict_names{
    "regressed", "improved", "unchanged", "unconfirmed", "new", "missing", "failed"};

[[nodiscard]] constexpr std::string_view name_of(Verdict verdict) {
  return verdict_names.at(static_cast<std::size_t>(verdict));
}

/// One benchmark on both sides.
struct Match {
  std::optional<Record> before;
  std::optional<Record> after;
  std::optional<Estimate> change;  // of the logarithm of the time for the same work
  std::size_t samples = 0;         // that the change rests on, on the side that has fewer

  Verdict verdict = Verdict::unconfirmed;
  bool doubtful = true;  // it is unconfirmed, and looks slower or has no interval
  std::optional<Interval> corrected_interval;  // of `change`, which a claim rests on
  std::string note;

  [[nodiscard]] std::string name() const { return (after ? after : before)->label(); }

  [[nodiscard]] bool claims_a_change() const {
    return verdict == Verdict::regressed || verdict == Verdict::improved;
  }

  /// For readers: the corrected interval is many times wider, and says little of the noise.
  [[nodiscard]] std::optional<Interval> interval_95() const;

  void add_note(const std::string& text) { note += (note.empty() ? "" : "; ") + text; }
};

/// Fills in the verdict. `threshold` is a share of the old time, and `risk` the row's own chance of
/// a false alarm.
void judge(Match& row, double threshold, double risk);

/// It has regressed, or fails and did not before.
[[nodiscard]] bool is_newly_worse(const Match& row);

struct Comparison {
  std::string old_name;
  std::string new_name;
  std::string method;
  double threshold = 0;
  bool strict = false;
  std::string advice;  // for rows with too few samples
  std::vector<std::string> warnings;
  std::vector<Match> rows;

  /// New time over old, less 1, over the rows with a change.
  [[nodiscard]] std::optional<double> geomean_change() const;

  [[nodiscard]] std::size_t count(Verdict verdict) const;
  [[nodiscard]] std::size_t count_with_change() const;
  [[nodiscard]] Conclusion conclusion() const;
};

/// Gives the comparison a row for each result whose name passes `filter`: the new side's in their
/// order, then those that it lacks. Throws UsageError if no row is on both sides.
void match_rows(Comparison& comparison, std::vector<Record> before, std::vector<Record> after,
                const std::string& filter);

/// Compares the repetitions of two finished runs. Throws UsageError.
[[nodiscard]] Comparison compare_runs(Run before, Run after, const Criteria& criteria);

}  // namespace saturate::compare
