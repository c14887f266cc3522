#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "common/analysis/verdicts/verdict.hpp"
#include "common/base/process.hpp"
#include "tools/compare_results/contestant.hpp"

namespace saturate::compare {

/// The time since measuring began.
using Stopwatch = std::function<Seconds()>;

/// What all rows of a paired comparison have in common.
struct Contest {
  std::array<Contestant*, 2> sides;  // the old and the new
  Stopwatch elapsed;
  double threshold;
  double risk;  // of a false alarm in one row
};

/// One row of a paired comparison, which it keeps judged as the rounds come in.
///
/// A round gives one figure, and the statistics are over rounds: samples from one pair of processes
/// share its luck with memory and addresses. A change is claimed only at fixed counts of rounds,
/// which share the row's risk. So the claim holds however the choice to go on was made.
class Trial {
 public:
  Trial(Match& row, const Contest& contest);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] bool is_open() const { return open_; }
  [[nodiscard]] bool has_regressed() const { return row_.verdict == Verdict::regressed; }
  [[nodiscard]] std::size_t rounds() const { return changes_.size(); }

  /// What its last round took.
  [[nodiscard]] Seconds cost() const { return cost_; }

  /// The change of its time, if that looks like a slowdown and is not proved; else 0.
  [[nodiscard]] double suspicion() const;

  void play_round();

 private:
  void measure_round();
  [[nodiscard]] bool sample_both(std::size_t first);
  [[nodiscard]] std::optional<Turn> sample(std::size_t side);
  [[nodiscard]] bool is_still_right();
  void end_without_a_time();
  void look();

  Match& row_;
  const Contest& contest_;
  std::string name_ = row_.name();
  std::array<std::optional<Record>, 2> listed_{row_.before, row_.after};
  std::array<std::optional<Turn>, 2> latest_;
  std::optional<Record> old_failure_;  // after which it was tried again
  bool open_ = true;
  Seconds cost_{};
  std::vector<double> changes_;   // logarithms, one for each round
  std::vector<double> levels_;    // of the old side
  double sampling_variance_ = 0;  // of the changes, added up
};

/// Measures and judges the comparison's rows, which so far only tell what each side has. It goes on
/// until every verdict is clear or the budget is spent. Without one, the first round's cost sets
/// it, and rows that look slower may go past it until one has regressed.
void measure_in_rounds(Comparison& comparison, Contestant& before, Contestant& after,
                       std::optional<Seconds> budget, const Stopwatch& elapsed);

}  // namespace saturate::compare
