// Seeded simulations that hold the false-alarm rate and the power of the statistics.

#include <algorithm>
#include <functional>
#include <random>

#include "common/analysis/statistics/trend.hpp"
#include "common/analysis/verdicts/verdict.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/simulated_side.hpp"

namespace saturate::test {
namespace {

using compare::Comparison;
using compare::Verdict;

double share_of(int attempts, const std::function<bool()>& happens) {
  int count = 0;
  for (int attempt = 0; attempt < attempts; ++attempt) count += happens() ? 1 : 0;
  return 1.0 * count / attempts;
}

bool fails(const Comparison& comparison) { return comparison.conclusion().status() == exit_failed; }

bool claims_a_change(const Comparison& comparison) {
  return comparison.count(Verdict::regressed) + comparison.count(Verdict::improved) > 0;
}

TEST(Statistics, MatchesATableOfT) {
  EXPECT_NEAR(critical_value(1, 0.05), 12.706, 1e-3);
  EXPECT_NEAR(critical_value(10, 0.001), 4.587, 1e-3);
  const Estimate mean = trimmed_mean({1, 2, 3, 4, 5, 6, 7, 8, 9, 1000});
  EXPECT_DOUBLE_EQ(mean.value, 5.5);
  EXPECT_NEAR(mean.error, std::sqrt(66.5 / (8 * 7)), 1e-12);
  EXPECT_EQ(mean.degrees, 7);
}

// With a threshold of 0, only the interval stands between noise and an alarm.
TEST(PairedSimulation, RaisesAtMostOnePercentOfFalseAlarmsHoweverLongItLooks) {
  for (SimulatedMachine machine : {SimulatedMachine{.sample_noise = 0.05},
                                   {.sample_noise = 0.001, .process_noise = 0.05},
                                   {.spike_chance = 0.1, .drift = 0.002}}) {
    for (const int rows : {1, 25}) {
      EXPECT_LE(
          share_of(400,
                   [&] { return claims_a_change(simulate(machine, rows, 0, 0, Seconds(165))); }),
          false_alarm_rate);
    }
  }
}

TEST(PairedSimulation, CatchesASmallSlowdownInOneOfManyRows) {
  const auto power = [](SimulatedMachine machine, double slowdown, double threshold) {
    return share_of(100, [&] {
      return simulate(machine, 25, slowdown, threshold).rows[0].verdict == Verdict::regressed;
    });
  };
  EXPECT_GE(power({.sample_noise = 0.05, .process_noise = 0.005}, 0.03, 0.02), 0.9);
  EXPECT_GE(power({.sample_noise = 0.02, .spike_chance = 0.02}, 0.03, 0.02), 0.9);
  EXPECT_GE(power({.sample_noise = 0.01}, 0.01, 0.005), 0.9);
}

TEST(PairedSimulation, StopsEarlyOnAQuietMachine) {
  SimulatedMachine machine{.sample_noise = 0.003, .process_noise = 0.002};
  const Comparison comparison = simulate(machine, 25, 0.1, 0.02);
  EXPECT_EQ(comparison.count(Verdict::regressed), 1U);
  EXPECT_EQ(comparison.count(Verdict::unchanged), 24U);
  EXPECT_LT(machine.now, 80);
}

TEST(PairedSimulation, GivesSlowRowsTheTimeThatTheyNeed) {
  for (SimulatedMachine machine : {SimulatedMachine{.sample_seconds = 5}, {.set_up_seconds = 30}}) {
    EXPECT_TRUE(fails(simulate(machine, 4, 0.1, 0.02)));
    EXPECT_GT(machine.now, 165);
  }
}

TEST(PairedSimulation, KeepsAStatedBudgetAndSpendsItOnTheSuspect) {
  SimulatedMachine machine{.sample_noise = 0.002};
  EXPECT_TRUE(fails(simulate(machine, 500, 0.2, 0.02, Seconds(260))));  // little over one round
  EXPECT_LE(machine.now, 260);
}

TEST(PairedSimulation, IsRarelyInconclusiveAmongManyNoisyRows) {
  SimulatedMachine machine{.sample_noise = 0.1, .process_noise = 0.02, .spike_chance = 0.05};
  const auto status = [&](double slowdown) {
    return simulate(machine, 200, slowdown, 0.02).conclusion().status();
  };
  EXPECT_LE(share_of(20, [&] { return status(0) != exit_ok; }), 0.1);
  EXPECT_EQ(share_of(20, [&] { return status(0.2) == exit_failed; }), 1);
}

TEST(FileSimulation, HoldsItsFalseAlarmRateAndFindsTenPercentInFiveRepetitions) {
  std::mt19937_64 random(2);
  const auto run = [&](int repetitions, double slowdown) {
    saturate::Run made_up;
    for (int row = 0; row < 50; ++row) {
      Record& result = made_up.records.emplace_back(Record{.seconds = 1});
      result.row = import_row(std::to_string(row));
      std::lognormal_distribution<> time(row == 0 ? slowdown : 0, 0.01);
      for (int count = 0; count < repetitions; ++count)
        result.samples.push_back({.seconds = time(random)});
    }
    give_keys(made_up.records);
    return made_up;
  };
  for (const int count : {3, 5, 10}) {
    const auto alarm = [&] {
      return fails(compare::compare_runs(run(count, 0), run(count, 0), {.threshold = 0}));
    };
    EXPECT_LE(share_of(600, alarm), false_alarm_rate) << count;
  }
  EXPECT_GE(share_of(100, [&] { return fails(compare::compare_runs(run(5, 0), run(5, 0.1), {})); }),
            0.95);
}

TEST(TrendSimulation, IgnoresNoiseAndSpikesButFindsStepsAndDrift) {
  std::mt19937_64 random(3);
  const auto trend = [&](int length, double noise, const std::function<double(int)>& level) {
    std::vector<double> series;
    series.reserve(static_cast<std::size_t>(length));
    for (int at = 0; at < length; ++at) {
      series.push_back(std::normal_distribution<>(level(at), noise)(random));
    }
    return find_trend(series, 0.05, 1, noise_of(series, std::log1p(0.05)));
  };
  for (const int length : {6, 15, 100}) {
    const auto alarm = [&] {
      const auto spike = static_cast<int>(random() % static_cast<unsigned>(length));
      return trend(length, 0.04, [&](int at) { return at == spike ? 1 : 0; })
          .regression.has_value();
    };
    EXPECT_LE(share_of(2000, alarm), false_alarm_rate) << length;
  }
  const auto finds_step = [&] {
    const Trend found = trend(40, 0.02, [](int at) { return at >= 30 ? 0.12 : 0; });
    return found.regression && found.shifts.size() == 1 && found.shifts[0].to == 30;
  };
  EXPECT_GE(share_of(200, finds_step), 0.9);
  const auto finds_drift = [&] {
    return trend(60, 0.02, [](int at) { return 0.002 * at; }).regression.has_value();
  };
  EXPECT_GE(share_of(200, finds_drift), 0.95);

  const auto finds_early_step = [&] {
    return trend(6, 0.01, [](int at) { return at >= 3 ? std::log(1.1) : 0; })
        .regression.has_value();
  };
  EXPECT_GE(share_of(4000, finds_early_step), 39.0 / 40);
  for (const double noise : {0.01, 0.03}) {
    for (const int length : {5, 6, 10, 30}) {
      const auto alarm = [&] {
        return trend(length, noise, [](int /*at*/) { return 0; }).regression.has_value();
      };
      EXPECT_LE(share_of(4000, alarm), false_alarm_rate) << length << " values with " << noise;
    }
  }
}

TEST(TrendSimulation, FindsAnEarlyStepAmongManyRowsAndSparesANoisyOne) {
  std::mt19937_64 random(4);
  const auto first_row_regresses = [&](double its_noise, double its_step) {
    std::vector<std::vector<double>> rows(50);
    std::vector<Noise> noises;
    for (std::vector<double>& row : rows) {
      std::normal_distribution<> noise(0, noises.empty() ? its_noise : 0.01);
      for (int at = 0; at < 6; ++at)
        row.push_back(noise(random) + (noises.empty() && at >= 3 ? its_step : 0));
      noises.push_back(noise_of(row, 0.05));
    }
    return find_trend(rows[0], 0.05, 50, pooled(noises[0], shared_noise(noises)))
        .regression.has_value();
  };
  EXPECT_GE(share_of(2000, [&] { return first_row_regresses(0.01, std::log(1.1)); }), 39.0 / 40);
  EXPECT_LE(share_of(2000, [&] { return first_row_regresses(0.05, 0); }), false_alarm_rate);
}

}  // namespace
}  // namespace saturate::test
