#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "common/analysis/statistics/estimate.hpp"
#include "common/analysis/statistics/trend.hpp"
#include "common/analysis/verdicts/history.hpp"
#include "common/base/lists.hpp"
#include "common/record/commit_order.hpp"
#include "common/render/figures.hpp"
#include "tools/report_results/exhibit.hpp"
#include "tools/report_results/words.hpp"

namespace saturate::report {
namespace {

using compare::Incident;

/// One row's time at each version, in percent over that at its first.
struct Course {
  const Record* last;
  std::map<double, Plot::Point> points;

  [[nodiscard]] double change() const { return points.rbegin()->second.y / 100; }
};

std::vector<Course> courses_of(const MachineResults& machine,
                               const std::vector<std::string>& versions) {
  std::map<const Run*, double> positions;
  std::map<std::string, double> of_version;
  for (const std::string& version : versions) of_version.try_emplace(version, of_version.size());
  for (const Run& run : machine.runs) positions[&run] = of_version.at(version_of(run));
  std::vector<Course> courses;
  for (const Series& series : series_of(machine.runs)) {
    std::map<double, Records> by_version;
    for (const auto& [run, record] : series.points) {
      if (record->measured() && !record->disturbed()) by_version[positions[run]].push_back(record);
    }
    if (by_version.size() < least_versions) continue;
    const Record* const first = low_median(by_version.begin()->second, &Record::seconds);
    Course& course = courses.emplace_back(Course{&series.last()});
    for (auto& [position, records] : by_version) {
      const Record* const record = low_median(records, &Record::seconds);
      course.points[position] = {100 * (seconds_for_work_of(*record, *first) / first->seconds - 1)};
    }
  }
  return courses;
}

std::string sentence_for(const Incident& shift) {
  return fmt::format("{} {} by {} in time, between {} and {}", short_name(shift.name),
                     shift.kind == "step" ? "stepped" : "drifted",
                     signed_percent(shift.time_change.value_or(0)), shift.from, shift.to);
}

/// The lasting changes, as `compare_results history` finds them. The largest slowdown comes first.
std::vector<Incident> shifts_of(const MachineResults& machine) {
  std::vector<Incident> shifts;
  for (const auto& history : compare::analyse_history(machine.runs, {}).machines)
    shifts.append_range(history.shifts);
  std::ranges::stable_sort(shifts, std::greater(), [](const Incident& shift) {
    const double change = shift.time_change.value_or(0);
    return std::pair(change > 0, std::abs(change));
  });
  return shifts;
}

}  // namespace

Exhibits trend_exhibits(const MachineResults& machine) {
  const std::vector<std::string> versions = versions_in(machine.runs);
  std::vector<Course> courses = courses_of(machine, versions);
  if (courses.empty()) return {};
  const std::vector<Incident> shifts = shifts_of(machine);
  std::map<std::string, std::size_t> ranks;
  for (const Incident& shift : shifts) ranks.try_emplace(shift.name, ranks.size());
  std::ranges::stable_sort(courses, {}, [&](const Course& course) {
    const auto rank = ranks.find(course.last->label());
    return std::pair(rank == ranks.end() ? ranks.size() : rank->second, -std::abs(course.change()));
  });

  Exhibit exhibit{
      .question = Question::commits,
      .finding =
          !shifts.empty() ? sentence_for(shifts.front())
          : versions.size() < least_for_a_trend
              ? fmt::format("{} versions are too few to tell a change from noise", versions.size())
              : fmt::format("No lasting change was found over {} versions", versions.size()),
      .caption =
          fmt::format("From {}, {} to {}. Up is slower.", counted(machine.runs.size(), "file"),
                      versions.front(), versions.back()),
      .interest = shifts.empty() ? Interest::curve : Interest::surprise,
      .details = mapped(shifts, sentence_for),
      .table = {{{"Row", Column::Kind::foreign},
                 {"Newest", Column::Kind::figure},
                 {"Time against the first", Column::Kind::figure}}}};
  const std::size_t most_lines =
      ranks.empty() ? Plot::most_lines : std::min(ranks.size(), Plot::most_lines);
  Plot plot{{"version"}, {"% more time than at first"}};
  for (const std::string& version : versions) plot.x.ticks.emplace(plot.x.ticks.size(), version);
  for (const Course& course : courses) {
    const std::string name = short_name(course.last->label());
    exhibit.table.rows.push_back({name, course.last->speed(), signed_percent(course.change())});
    if (plot.lines.size() < most_lines)
      plot.lines.push_back({name, course.last->row->role, course.points});
  }
  if (courses.size() > plot.lines.size())
    exhibit.caption +=
        fmt::format(" The chart has the {} that moved most.", counted(plot.lines.size(), "row"));
  exhibit.chart = plot;
  return {exhibit};
}

}  // namespace saturate::report
