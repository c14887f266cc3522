#pragma once

#include <array>
#include <string>
#include <vector>

#include "tools/compare_results/contestant.hpp"
#include "tools/compare_results/verdict.hpp"

namespace saturate::compare {

/// One row of a paired comparison, which it keeps judged as the rounds come in.
///
/// A round gives one figure, and the statistics are over rounds: samples from one pair of processes
/// share its luck with memory and addresses. The verdict changes only at fixed counts of rounds,
/// which share the row's risk. So it holds however the choice to go on was made.
class Trial {
 public:
  Trial(Row& row, double threshold, double risk) : row_(row), threshold_(threshold), risk_(risk) {}

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] bool is_open() const { return open_; }

  /// How large a change the rounds so far suggest but have not proved.
  [[nodiscard]] double suspicion() const;

  void play_round(const std::array<Contestant*, 2>& sides);

 private:
  [[nodiscard]] bool sample_both(const std::array<Contestant*, 2>& sides, std::size_t first);
  [[nodiscard]] Estimate cautious_change() const;
  void look();

  Row& row_;
  std::string name_ = row_.name();
  std::array<std::optional<Result>, 2> latest_{row_.before, row_.after};
  double threshold_;
  double risk_;
  bool open_ = true;
  std::vector<double> changes_;   // logarithms, one for each round
  std::vector<double> levels_;    // of the old side
  double sampling_variance_ = 0;  // of the changes, added up
};

}  // namespace saturate::compare
