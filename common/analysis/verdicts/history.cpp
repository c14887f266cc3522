#include "common/analysis/verdicts/history.hpp"

#include <algorithm>
#include <cmath>

#include "common/analysis/collection.hpp"
#include "common/analysis/statistics/estimate.hpp"
#include "common/analysis/statistics/trend.hpp"
#include "common/analysis/verdicts/commits.hpp"
#include "common/base/lists.hpp"
#include "common/base/text.hpp"
#include "common/record/commit_order.hpp"

namespace saturate::compare {
namespace {

// The fit takes time in the square of this.
constexpr std::ptrdiff_t most_commits = 1000;

void drop_before(std::vector<Run>& runs, const std::string& since) {
  const auto first = std::ranges::find_if(runs, [&, start = lower_case(since)](const Run& run) {
    return lower_case(run.commit).starts_with(start) || version_of(run) == since;
  });
  if (first == runs.end()) throw UsageError("--since: no result is of '{}'", since);
  runs.erase(runs.begin(), first);
}

struct Rules {
  double threshold;
  double tests;
  bool strict;
};

/// One row over one machine's commits.
class RowHistory {
 public:
  RowHistory(const Series& series, const Run& newest, const Rules& rules)
      : name_(series.last().label()), last_(series.points.back()), newest_(newest), rules_(rules) {
    // A disturbed time tells of the neighbours, not of the commit.
    points_ = filtered(series.points, [](const auto& point) {
      return point.record->measured() && !point.record->disturbed();
    });
    for (const Series::Point& point : points_) times_.push_back(log_time(*point.record));
  }

  void add_noise(std::vector<Noise>& noises) {
    if (times_.size() < least_for_a_trend) return;
    noise_ = noise_of(times_, std::log1p(rules_.threshold));
    noises.push_back(*noise_);
  }

  void fit(const Noise& of_others) {
    if (noise_)
      trend_ = find_trend(times_, rules_.threshold, rules_.tests, pooled(*noise_, of_others));
  }

  void add_shifts(std::vector<Incident>& shifts) const {
    if (!trend_) return;
    for (const Shift& shift : trend_->shifts)
      shifts.push_back(incident(shift.kind == Shift::Kind::step ? "step" : "drift", shift));
  }

  /// What is to be said of the newest commit, if anything.
  [[nodiscard]] std::optional<Incident> judge(Conclusion& conclusion) const {
    if (last_.run != &newest_) return judge_absence(conclusion);
    const Record& record = *last_.record;
    if (record.error) {
      if (points_.empty() && !rules_.strict) return incident("never ran");
      ++conclusion.worse;
      return incident("failed");
    }
    if (trend_ && trend_->regression) {
      ++conclusion.worse;
      return incident("regressed", *trend_->regression);
    }
    const bool looks_slower =
        trend_ && record.measured() &&
        (trend_->suspicion || log_time(record) - trend_->newest_level > trend_->reach);
    if (looks_slower || !record.measured()) {
      rules_.strict ? ++conclusion.worse : ++conclusion.doubtful;
    } else if (trend_) {
      conclusion.add_cleared(name_, change_of(trend_->reach), rules_.threshold);
    }
    if (record.disturbed()) return incident("disturbed");
    if (!record.measured()) return incident("unconfirmed");
    return looks_slower ? std::optional(incident("unconfirmed", *trend_->suspicion)) : std::nullopt;
  }

 private:
  [[nodiscard]] std::optional<Incident> judge_absence(Conclusion& conclusion) const {
    if (&newest_ - last_.run >= static_cast<std::ptrdiff_t>(recent_values)) return std::nullopt;
    if (rules_.strict) ++conclusion.worse;
    return Incident{name_, "missing", version_of(*last_.run), version_of(newest_)};
  }

  [[nodiscard]] double log_time(const Record& record) const {
    return std::log(seconds_for_work_of(record, *points_.back().record));
  }

  [[nodiscard]] Incident incident(std::string_view kind, const Shift& shift) const {
    return {name_,
            kind,
            version_of(*points_[shift.from].run),
            version_of(*points_[shift.to].run),
            std::expm1(shift.change),
            points_[shift.to].record->row};
  }

  /// Since the last commit that has a time.
  [[nodiscard]] Incident incident(std::string_view kind) const {
    return {name_, kind, version_of(points_.empty() ? newest_ : *points_.back().run),
            version_of(newest_)};
  }

  std::string name_;
  Series::Point last_;
  const Run& newest_;
  const Rules& rules_;
  std::vector<Series::Point> points_;  // those with a time to trust
  std::vector<double> times_;          // their logarithms
  std::optional<Noise> noise_;
  std::optional<Trend> trend_;
};

std::vector<RowHistory> fitted(const std::vector<Series>& series, const Run& newest,
                               const Rules& rules) {
  std::vector<RowHistory> rows;
  std::vector<Noise> noises;
  for (const Series& one : series) rows.emplace_back(one, newest, rules).add_noise(noises);
  const Noise shared = shared_noise(noises);
  for (RowHistory& row : rows) row.fit(shared);
  return rows;
}

}  // namespace

History analyse_history(std::vector<Run> runs, const Criteria& criteria) {
  if (!criteria.since.empty()) drop_before(runs, criteria.since);
  std::vector<Commits> machines = commits_by_hardware(std::move(runs));
  std::vector<std::vector<Series>> series;
  double tests = 0;
  for (Commits& machine : machines) {
    std::vector<Run>& own = machine.runs;
    own.erase(own.begin(), own.end() - std::min(std::ssize(own), most_commits));
    tests += static_cast<double>(series.emplace_back(series_of(own, criteria.filter)).size());
  }
  if (tests == 0) throw UsageError("no row matches '{}'", criteria.filter);

  History history{.threshold = criteria.threshold.value_or(unpaired_threshold)};
  const Rules rules{history.threshold, tests, criteria.strict};
  for (std::size_t index = 0; index < machines.size(); ++index) {
    const auto& [own, files, commits_since] = machines[index];
    MachineHistory& machine =
        history.machines.emplace_back(MachineHistory{.hardware = describe(own.back().hardware),
                                                     .results = files,
                                                     .commits = own.size(),
                                                     .oldest = version_of(own.front()),
                                                     .newest = version_of(own.back()),
                                                     .current = commits_since < recent_values});
    // A retired machine can never recover, and would fail the check for ever.
    Conclusion of_no_account;
    for (const RowHistory& row : fitted(series[index], own.back(), rules)) {
      row.add_shifts(machine.shifts);
      if (const auto incident = row.judge(machine.current ? history.conclusion : of_no_account))
        machine.standing.push_back(*incident);
    }
  }
  return history;
}

}  // namespace saturate::compare
