#include "tools/compare_results/fleet.hpp"

#include <algorithm>
#include <cmath>

#include "tools/results/collection.hpp"
#include "tools/statistics/estimate.hpp"

namespace saturate::compare {
namespace {

constexpr double deviations_per_mad = 1.4826;

std::string node_name(const Run& run) {
  const std::string host = run.host_name.empty() ? run.path : run.host_name;
  return run.rank ? fmt::format("{} rank {}", host, *run.rank) : host;
}

/// The lower of two middle ones, so that one bad node of two is not half of the norm.
template <class T, class Key = std::identity>
T low_median(std::vector<T> values, Key key = {}) {
  const auto middle = values.begin() + (std::ssize(values) - 1) / 2;
  std::ranges::nth_element(values, middle, {}, key);
  return *middle;
}

/// What is normal for a row in a group.
struct Norm {
  const Result* usual;
  double slowest;  // seconds
};

/// Medians, which bad nodes do not move. A few nodes can agree by luck, so their spread counts as
/// no less than the error that their own repetitions give.
Norm norm_of(const std::vector<const Result*>& results, double threshold, double risk) {
  const Result* const usual = low_median(results, &Result::seconds);
  std::vector<double> distances;
  std::vector<double> errors;
  for (const Result* result : results) {
    distances.push_back(std::abs(std::log(result->seconds / usual->seconds)));
    errors.push_back(
        result->repetitions.empty() ? 0 : trimmed_mean(logarithms(result->repetitions)).error);
  }
  const double spread = std::max(deviations_per_mad * low_median(distances), low_median(errors));
  // Ten more degrees of freedom than nodes, or no node of a handful could ever stand out.
  const double margin = spread * critical_value(static_cast<double>(results.size() + 10), risk);
  return {usual, usual->seconds * std::max(1 + threshold, std::exp(margin))};
}

void judge_row(NodeGroup& group, const std::vector<Run>& runs, const Series& series,
               double threshold, double risk) {
  std::vector<const Result*> by_node(runs.size());
  std::vector<const Result*> measured;
  for (const auto& [run, result] : series.points) {
    by_node[static_cast<std::size_t>(run - runs.data())] = result;
    if (result->measured()) measured.push_back(result);
  }
  const Result none;
  const Norm norm = measured.empty() ? Norm{&none, 0} : norm_of(measured, threshold, risk);
  for (std::size_t node = 0; node < runs.size(); ++node) {
    const Result* const own = by_node[node];
    std::vector<Shortfall>& shortfalls = group.nodes[node].shortfalls;
    if (own == nullptr) {
      if (2 * measured.size() > runs.size())
        shortfalls.push_back({series.name, "missing", none, *norm.usual});
    } else if (own->error || own->seconds > norm.slowest) {
      shortfalls.push_back({own->name, own->error ? "failed" : "slow", *own, *norm.usual});
    }
  }
}

}  // namespace

std::optional<double> Shortfall::time_change() const {
  return own.measured() ? std::optional(own.seconds / usual.seconds - 1) : std::nullopt;
}

std::size_t Fleet::count_below() const {
  std::size_t count = 0;
  for (const NodeGroup& group : groups) {
    for (const Node& node : group.nodes) count += node.shortfalls.empty() ? 0U : 1U;
  }
  return count;
}

Fleet analyse_fleet(std::vector<Run> runs, const Options& options) {
  double tests = 0;
  const std::vector<std::vector<Run>> groups = by_hardware(std::move(runs));
  std::vector<std::vector<Series>> rows;
  bool comparable = false;
  for (const std::vector<Run>& group : groups) {
    for (const Series& series : rows.emplace_back(series_of(group, options.filter))) {
      tests += static_cast<double>(series.points.size());
      comparable |= series.points.size() > 1;
    }
  }
  if (!comparable) {
    throw UsageError("no two files of like hardware have a row in common{}",
                     options.filter.empty() ? "" : " that matches the filter");
  }
  Fleet fleet{.threshold = options.threshold.value_or(unpaired_threshold)};
  for (std::size_t index = 0; index < groups.size(); ++index) {
    NodeGroup& group =
        fleet.groups.emplace_back(NodeGroup{describe(groups[index].front().hardware)});
    for (const Run& run : groups[index]) group.nodes.push_back({node_name(run), run.path});
    for (const Series& series : rows[index]) {
      judge_row(group, groups[index], series, fleet.threshold, false_alarm_rate / tests);
    }
  }
  return fleet;
}

}  // namespace saturate::compare
