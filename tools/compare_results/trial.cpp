#include "tools/compare_results/trial.hpp"

#include <algorithm>
#include <cmath>

namespace saturate::compare {
namespace {

// Over fewer than five rounds, a coarse clock can give the same change each time by luck.
constexpr std::array<std::size_t, 16> looks{5,  6,  8,  10, 13, 16,  20,  25,
                                            32, 40, 50, 64, 80, 120, 200, 400};
constexpr std::size_t least_rounds = 3;
constexpr double round_seconds = 0.8;

// Which side of the threshold a row is on decides no false alarm, so it needs less proof.
constexpr double risk_of_the_wrong_side = 0.02;

constexpr int most_tries = 8;
constexpr Seconds time_for_tries{10};

bool has_time(const std::optional<Turn>& sample) { return sample && sample->record.measured(); }

}  // namespace

Trial::Trial(Match& row, const Contest& contest) : row_(row), contest_(contest) {
  judge(row_, contest_.threshold, contest_.risk);
  if (row_.doubtful) row_.note = "the budget ended before its turn";
}

double Trial::suspicion() const {
  if (row_.verdict != Verdict::unconfirmed || !row_.change) return 0;
  const double change = change_of(row_.change->value);
  // A row that is surely a little slower may well be slower by more than the threshold.
  const std::optional<Interval> likely = row_.interval_95();
  return change > contest_.threshold || (likely && likely->low > 0) ? change : 0;
}

void Trial::play_round() {
  const Seconds start = contest_.elapsed();
  measure_round();
  cost_ = contest_.elapsed() - start;
}

void Trial::measure_round() {
  const Contestant::Pace pace = contest_.sides[0]->pace();
  std::vector<double> changes;
  std::vector<double> levels;
  // A fresh pair of processes costs more than a sample, so a noisy machine gets more samples.
  // Early on, one more degree of freedom is worth more than those.
  const double most_seconds = rounds() < looks.front() ? round_seconds / 2 : round_seconds;
  double seconds = 0;
  const auto enough = [&](std::size_t count) {
    return count >= pace.most ||
           (count % 2 == 0 && count >= pace.least &&
            (seconds >= most_seconds || trimmed_mean(changes).error < contest_.threshold / 3));
  };
  for (std::size_t pair = 0; !enough(changes.size()); ++pair) {
    // AB BA AB in one round and BA AB BA in the next, so that drift favours neither.
    if (!sample_both((rounds() + pair) % 2)) return end_without_a_time();
    if (pair < pace.discarded) continue;
    const Turn& before = *latest_[0];
    const Turn& after = *latest_[1];
    // Taken from one side alone, the waits would count against the other.
    const auto running = [&](const Turn& side) {
      return before.waited && after.waited ? 1 - *side.waited : 1;
    };
    seconds += before.record.seconds + after.record.seconds;
    levels.push_back(std::log(running(before) * before.record.seconds));
    changes.push_back(std::log(running(after) * seconds_for_work_of(after.record, before.record)) -
                      levels.back());
  }
  if (rounds() == 0 && !is_still_right()) return end_without_a_time();
  const Estimate change = trimmed_mean(changes);
  changes_.push_back(change.value);
  sampling_variance_ += change.error * change.error;
  levels_.push_back(trimmed_mean(levels).value);
  look();
}

/// False if either side has no time for the row.
bool Trial::sample_both(std::size_t first) {
  for (const std::size_t side : {first, 1 - first}) {
    if (listed_[side]) latest_[side] = sample(side);
  }
  return std::ranges::all_of(latest_, has_time);
}

/// A kernel that goes wrong after its first calls would pass for a fast one.
bool Trial::is_still_right() {
  for (const std::size_t side : {0U, 1U}) {
    if (const auto error = contest_.sides[side]->check_again()) {
      latest_[side] = {*listed_[side]};
      latest_[side]->record.error = error;
    }
  }
  return std::ranges::all_of(latest_, has_time);
}

/// The old side is only the yardstick, so it gets more tries. A failure of the new one counts.
std::optional<Turn> Trial::sample(std::size_t side) {
  const Seconds start = contest_.elapsed();
  for (int tries = 1;; ++tries) {
    std::optional<Turn> sample = contest_.sides[side]->sample(*listed_[side]);
    const bool again = side == 0 && sample && sample->record.error && tries < most_tries &&
                       contest_.elapsed() - start < time_for_tries;
    if (!again) return sample;
    old_failure_ = sample->record;
  }
}

void Trial::end_without_a_time() {
  open_ = false;
  // An old side that has worked before leaves the rounds so far as they are.
  if (rounds() > 0 && has_time(latest_[1])) return row_.add_note("the old side stopped working");
  const auto result_of = [](const std::optional<Turn>& sample) {
    return sample ? std::optional(sample->record) : std::nullopt;
  };
  row_ = {.before = rounds() > 0 ? row_.before : result_of(latest_[0]),
          .after = result_of(latest_[1])};
  // A failure that the old side has now and then too may or may not have got worse.
  const bool both_waver = old_failure_ && has_time(latest_[0]) && row_.after && row_.after->error;
  if (both_waver) row_.before = old_failure_;
  judge(row_, contest_.threshold, contest_.risk);
  row_.doubtful |= both_waver;
}

void Trial::look() {
  const Record& before = latest_[0]->record;
  const Record& after = latest_[1]->record;
  const double level = std::exp(trimmed_mean(levels_).value);
  Estimate change = trimmed_mean(changes_);
  Match judged{at_time(before, level),
               at_time(after, level * std::exp(change.value) * work_ratio(after, before).ratio),
               change, rounds()};
  const bool may_claim = std::ranges::binary_search(looks, rounds());
  judge(judged, contest_.threshold, contest_.risk / looks.size());
  if (judged.claims_a_change() && !may_claim) {
    if (row_.claims_a_change()) return;
    judged.doubtful = judged.verdict == Verdict::regressed;
    judged.verdict = Verdict::unconfirmed;
  }
  row_ = std::move(judged);
  if (rounds() < least_rounds) return;

  // A few rounds can agree by luck, but the error is at least what their samples give.
  change.error =
      std::max(change.error, std::sqrt(sampling_variance_) / static_cast<double>(rounds()));
  const Interval likely = change.interval(risk_of_the_wrong_side);
  const auto zone = [&](double logarithm) {
    const double share = change_of(logarithm);
    return share > contest_.threshold ? 1 : share < -contest_.threshold ? -1 : 0;
  };
  const bool clear = row_.verdict != Verdict::unconfirmed && zone(likely.low) == zone(likely.high);
  open_ = !clear && rounds() < looks.back();
}

}  // namespace saturate::compare
