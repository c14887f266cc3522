#include "tools/compare_results/trial.hpp"

#include <algorithm>
#include <cmath>

namespace saturate::compare {
namespace {

constexpr std::array<std::size_t, 20> looks{1,  2,  3,  4,  5,  6,  8,  10,  13,  16,
                                            20, 25, 32, 40, 50, 64, 80, 120, 200, 400};
constexpr std::size_t least_rounds = 5;
constexpr double round_seconds = 0.8;

// Which side of the threshold a row is on decides no false alarm, so it needs less proof.
constexpr double risk_of_the_wrong_side = 0.02;

}  // namespace

double Trial::suspicion() const {
  if (row_.verdict == Verdict::regressed || row_.verdict == Verdict::improved) return 0;
  const Estimate change = cautious_change();
  // A gain that stays unconfirmed does less harm than a loss.
  return std::max(change.value, -change.value / 2) + change.error / 2;
}

void Trial::play_round(const std::array<Contestant*, 2>& sides) {
  const Contestant::Pace pace = sides[0]->pace();
  std::vector<double> changes;
  std::vector<double> levels;
  // A fresh pair of processes costs more than a sample, so a noisy machine gets more samples.
  // Early on, one more degree of freedom is worth more than those.
  const double most_seconds = changes_.size() < least_rounds ? round_seconds / 2 : round_seconds;
  double seconds = 0;
  const auto enough = [&](std::size_t count) {
    return count % 2 == 0 && count >= pace.least &&
           (count >= pace.most || seconds >= most_seconds ||
            trimmed_mean(changes).error < threshold_ / 3);
  };
  for (std::size_t pair = 0; !enough(changes.size()); ++pair) {
    // AB BA AB in one round and BA AB BA in the next, so that drift favours neither.
    if (!sample_both(sides, (changes_.size() + pair) % 2)) {
      row_ = {.before = latest_[0], .after = latest_[1]};
      judge(row_, threshold_, risk_);
      open_ = false;
      return;
    }
    if (pair < pace.discarded) continue;
    seconds += latest_[0]->seconds + latest_[1]->seconds;
    changes.push_back(std::log(latest_[1]->seconds / latest_[0]->seconds));
    levels.push_back(std::log(latest_[0]->seconds));
  }
  const Estimate change = trimmed_mean(changes);
  changes_.push_back(change.value);
  sampling_variance_ += change.error * change.error;
  levels_.push_back(trimmed_mean(levels).value);
  if (std::ranges::binary_search(looks, changes_.size())) look();
}

/// False if either side has no time for the row.
bool Trial::sample_both(const std::array<Contestant*, 2>& sides, std::size_t first) {
  for (const std::size_t side : {first, 1 - first}) {
    if (latest_[side]) latest_[side] = sides[side]->sample(name_);
  }
  return std::ranges::all_of(latest_, [](const auto& side) { return side && side->measured(); });
}

/// A few rounds can agree by luck, but the error is at least what their samples give.
Estimate Trial::cautious_change() const {
  Estimate change = trimmed_mean(changes_);
  change.error =
      std::max(change.error, std::sqrt(sampling_variance_) / static_cast<double>(changes_.size()));
  return change;
}

void Trial::look() {
  const double level = trimmed_mean(levels_).value;
  row_.change = trimmed_mean(changes_);
  row_.samples = changes_.size();
  row_.before = latest_[0]->at(std::exp(level));
  row_.after = latest_[1]->at(std::exp(level + row_.change->value));
  judge(row_, threshold_, risk_ / looks.size());
  if (changes_.size() < least_rounds) return;

  const Interval likely = cautious_change().interval(risk_of_the_wrong_side);
  const auto zone = [&](double logarithm) {
    const double change = std::expm1(logarithm);
    return change > threshold_ ? 1 : change < -threshold_ ? -1 : 0;
  };
  const bool clear = row_.verdict != Verdict::unconfirmed && zone(likely.low) == zone(likely.high);
  open_ = !clear && changes_.size() < looks.back();
}

}  // namespace saturate::compare
