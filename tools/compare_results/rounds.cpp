#include "tools/compare_results/rounds.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "common/terminal.hpp"
#include "tools/compare_results/trial.hpp"

namespace saturate::compare {
namespace {

constexpr int rounds_for_all = 3;

/// While there are suspects, the chief ones alone: on a noisy machine, equal shares of the time
/// would prove nothing about any row. Else all that are open.
std::vector<Trial*> players(std::vector<Trial>& trials, int round, double threshold) {
  std::vector<Trial*> open;
  std::multimap<double, Trial*, std::greater<>> suspects;
  for (Trial& trial : trials) {
    if (!trial.is_open()) continue;
    open.push_back(&trial);
    const double suspicion = round > rounds_for_all ? trial.suspicion() : 0;
    if (suspicion > threshold) suspects.emplace(suspicion, &trial);
  }
  std::vector<Trial*> chief;
  for (const auto& [suspicion, trial] : suspects) {
    if (chief.size() <= suspects.size() / 16) chief.push_back(trial);
  }
  return chief.empty() ? open : chief;
}

}  // namespace

void measure_in_rounds(Comparison& comparison, Contestant& before, Contestant& after,
                       const std::function<bool()>& time_is_up) {
  std::vector<Row>& rows = comparison.rows;
  const auto tests = std::ranges::count_if(rows, [](auto& row) { return row.before && row.after; });
  std::vector<Trial> trials;
  trials.reserve(rows.size());
  for (Row& row : rows) {
    trials.emplace_back(row, comparison.threshold, false_alarm_rate / static_cast<double>(tests));
  }
  const auto may_go_on = [&](int round) { return round == 1 || !time_is_up(); };
  for (int round = 1; may_go_on(round) && std::ranges::any_of(trials, &Trial::is_open); ++round) {
    before.begin_round();
    after.begin_round();
    const auto open = std::ranges::count_if(trials, &Trial::is_open);
    for (Trial* trial : players(trials, round, comparison.threshold)) {
      if (!may_go_on(round)) break;
      show_progress(fmt::format("[round {}, {} rows open] {}", round, open, trial->name()));
      trial->play_round({&before, &after});
    }
  }
  show_progress("");
  std::erase_if(rows, [](const Row& row) { return !row.before && !row.after; });
}

}  // namespace saturate::compare
