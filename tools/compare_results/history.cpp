#include "tools/compare_results/history.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "common/text.hpp"
#include "tools/results/collection.hpp"
#include "tools/results/commit_order.hpp"
#include "tools/statistics/estimate.hpp"
#include "tools/statistics/trend.hpp"

namespace saturate::compare {
namespace {

// The fit takes time in the square of this.
constexpr std::ptrdiff_t most_results = 1000;

// A retired machine can never recover, and would fail the check for ever.
constexpr std::size_t versions_until_retired = 20;

void drop_before(std::vector<Run>& runs, const std::string& since) {
  const auto first = std::ranges::find_if(runs, [&, start = lower_case(since)](const Run& run) {
    return lower_case(run.commit).starts_with(start) || version_of(run) == since;
  });
  if (first == runs.end()) throw UsageError("--since: no result is of '{}'", since);
  runs.erase(runs.begin(), first);
}

std::set<std::string> latest_versions(const std::vector<Run>& runs) {
  std::set<std::string> versions;
  for (auto run = runs.rbegin(); run != runs.rend() && versions.size() < versions_until_retired;) {
    versions.insert(version_of(*run++));
  }
  return versions;
}

void analyse_series(MachineHistory& history, Series series, const Run& newest, double threshold,
                    double risk) {
  const Series::Point last = series.points.back();
  std::erase_if(series.points, [](const auto& point) { return !point.result->measured(); });
  if (series.points.empty()) return;
  const auto version = [&](std::size_t at) { return version_of(*series.points[at].run); };
  const std::size_t end = series.points.size() - 1;
  if (last.run == &newest && last.result->error) {
    history.standing.push_back({series.name, "failed", version(end), version_of(newest)});
  }
  if (series.points.size() < least_for_a_trend) return;

  std::vector<double> times(series.points.size());
  std::ranges::transform(series.points, times.begin(), [](auto& at) { return at.result->seconds; });
  const Trend trend = find_trend(logarithms(times), threshold, risk);
  const auto event = [&](std::string_view kind, const Shift& shift) {
    return Event{series.name, kind, version(shift.from), version(shift.to),
                 std::expm1(shift.change)};
  };
  for (const Shift& shift : trend.shifts) {
    history.shifts.push_back(event(shift.kind == Shift::Kind::step ? "step" : "drift", shift));
  }
  if (series.points.back().run != &newest) return;
  if (trend.regression) {
    history.standing.push_back(event("regressed", *trend.regression));
  } else if (trend.spike) {
    history.standing.push_back(
        event("unconfirmed", {.from = end - 1, .to = end, .change = *trend.spike}));
  }
}

}  // namespace

bool MachineHistory::passed() const {
  return !current ||
         std::ranges::all_of(standing, [](const Event& row) { return row.kind == "unconfirmed"; });
}

bool History::passed() const { return std::ranges::all_of(machines, &MachineHistory::passed); }

History analyse_history(std::vector<Run> runs, const Options& options) {
  if (!options.since.empty()) drop_before(runs, options.since);
  const std::set<std::string> latest = latest_versions(runs);
  std::vector<std::vector<Run>> machines = by_hardware(std::move(runs));
  std::vector<std::vector<Series>> series;
  double tests = 0;
  for (std::vector<Run>& own : machines) {
    own.erase(own.begin(), own.end() - std::min(std::ssize(own), most_results));
    tests += static_cast<double>(series.emplace_back(series_of(own, options.filter)).size());
  }
  if (tests == 0) throw UsageError("no row matches '{}'", options.filter);

  History history{.threshold = options.threshold.value_or(unpaired_threshold)};
  for (std::size_t index = 0; index < machines.size(); ++index) {
    const std::vector<Run>& own = machines[index];
    MachineHistory& machine = history.machines.emplace_back(
        MachineHistory{.hardware = describe(own.back().hardware),
                       .results = own.size(),
                       .oldest = version_of(own.front()),
                       .newest = version_of(own.back()),
                       .current = latest.contains(version_of(own.back()))});
    for (Series& one : series[index]) {
      analyse_series(machine, std::move(one), own.back(), history.threshold,
                     false_alarm_rate / tests);
    }
  }
  return history;
}

}  // namespace saturate::compare
