#include "tools/report_results/charts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "common/analysis/line.hpp"
#include "common/analysis/statistics/estimate.hpp"
#include "common/base/lists.hpp"
#include "common/base/units.hpp"
#include "common/record/commit_order.hpp"

namespace saturate::report {
namespace {

constexpr std::size_t most_lines = 64;

/// Gathers points into lines and lines into plots, by their names.
class Plots {
 public:
  /// `blank` has the title and the axes, for when the plot is new.
  Plot& add(const Plot& blank, const std::string& line, double x, double y) {
    Plot& plot = plots_.try_emplace(blank.title, blank).first->second;
    const auto [position, is_new] = positions_.try_emplace({blank.title, line}, plot.lines.size());
    if (is_new) plot.lines.push_back({line});
    pending_[{&plot, position->second}][x] = y;
    return plot;
  }

  /// The points since the last call replace those of their line, unless they are fewer. So no line
  /// joins points of different runs.
  void end_run() {
    for (auto& [line, points] : std::exchange(pending_, {})) {
      Curve& kept = line.first->lines[line.second].points;
      if (points.size() >= kept.size()) kept = std::move(points);
    }
  }

  /// Those that have lines with at least so many points, and only such lines.
  [[nodiscard]] std::vector<Plot> take(std::size_t least_points) {
    end_run();
    std::vector<Plot> kept;
    for (auto& [title, plot] : plots_) {
      std::erase_if(plot.lines, [&](auto& line) { return line.points.size() < least_points; });
      if (!plot.lines.empty() && plot.lines.size() <= most_lines) kept.push_back(std::move(plot));
    }
    return kept;
  }

 private:
  std::map<std::string, Plot> plots_;
  std::map<std::pair<std::string, std::string>, std::size_t> positions_;
  std::map<std::pair<Plot*, std::size_t>, Curve> pending_;
};

std::vector<Chart> draw_all(const std::vector<Plot>& plots) {
  std::vector<Chart> charts;
  for (const Plot& plot : plots) append(charts, draw_lines(plot));
  return charts;
}

Scale size_axis() {
  Scale axis{"bytes per buffer", true};
  for (std::size_t size = 4 * KiB; size <= 1024 * GiB; size *= 16) {
    axis.ticks[static_cast<double>(size)] = rounded_bytes(size);
  }
  return axis;
}

Scale threads_axis() {
  Scale axis{"threads", true};
  for (int threads = 1; threads <= 1024; threads *= 2)
    axis.ticks[threads] = std::to_string(threads);
  return axis;
}

/// ", 1GiB", if it has a size.
std::string size_suffix(const Axes& axes) {
  return axes.size() > 0 ? ", " + exact_bytes(axes.size()) : "";
}

Scale speed_scale(const Record& record) {
  return {record.measures_bandwidth() ? "GB/s" : "ns", true};
}

double speed_in_scale(const Record& record) {
  return record.measures_bandwidth() ? *record.bytes_per_second / 1e9 : record.seconds * 1e9;
}

void add_by_size(Plots& plots, const Record& record) {
  static const Scale sizes = size_axis();
  // Each thread count has a plot of its own, since it reaches other caches.
  const std::string_view threads = record.axes().text("threads");
  Plot& plot = plots.add({fmt::format("{} by size{}{}", record.row->work(),
                                      threads.empty() ? "" : ", threads:", threads),
                          sizes, speed_scale(record)},
                         short_label(record, "threads"), static_cast<double>(record.axes().size()),
                         speed_in_scale(record));
  if (const Ceiling& ceiling = record.ceiling; ceiling.cache_limit > 0)
    plot.marks[static_cast<double>(ceiling.cache_limit)] = ceiling.cache;
}

void add_by_threads(Plots& plots, const Record& record) {
  static const Plot blank{"Bandwidth by threads", threads_axis(), {"GB/s"}};
  if (record.axes().threads() < 1 || !record.ceiling.cache.empty()) return;
  plots.add(blank,
            record.row->work() + '/' + short_label(record, "threads") + size_suffix(record.axes()),
            *record.axes().threads(), *record.bytes_per_second / 1e9);
}

/// `sized_by` is an axis that the size follows, if there is one.
void add_by_own_axes(Plots& plots, const Record& record, const std::string& sized_by) {
  for (const auto& [axis, value] : record.axes()) {
    if (Axes::is_common(axis) || !value.number()) continue;
    const Scale speed = speed_scale(record);
    const Scale values{axis, true};
    const Plot blank{fmt::format("{} by {}, in {}", record.row->work(), axis, speed.title), values,
                     speed};
    Plot& plot = plots.add(
        blank, short_label(record, axis) + (axis == sized_by ? "" : size_suffix(record.axes())),
        static_cast<double>(*value.number()), speed_in_scale(record));
    plot.x.logarithmic &= value != 0;
  }
}

void mark_break_even(Plot& plot) {
  const auto rates_of = [&](std::string_view place) {
    Curve best;
    for (const auto& [name, points] : plot.lines) {
      if (!name.starts_with(place)) continue;
      for (const auto& [intensity, flops] : points)
        best[intensity] = std::max(best[intensity], flops / intensity);
    }
    return best;
  };
  if (const auto intensity = crossover(rates_of("CPU"), rates_of("GPU")); intensity > 0.0) {
    plot.marks[*intensity] = "break-even " + rounded(*intensity);
  }
}

}  // namespace

std::vector<Chart> sweep_charts(const MachineResults& machine) {
  Plots by_size;
  Plots by_others;
  for (const Run* run : machine.current_runs()) {
    const std::string sized_by = size_follows(run->records, run->sweep) ? run->sweep : "";
    for (const Record& record : run->records) {
      if (!record.measured() || record.axes().has("flop_per_byte")) continue;
      add_by_own_axes(by_others, record, sized_by);
      if (record.axes().size() == 0 || !record.bytes_per_second) continue;
      add_by_size(by_size, record);
      add_by_threads(by_others, record);
    }
    by_size.end_run();
    by_others.end_run();
  }
  std::vector<Plot> plots = by_size.take(4);
  append(plots, by_others.take(3));
  return draw_all(plots);
}

std::vector<Chart> roofline_charts(const MachineResults& machine) {
  Plots by_type;
  for (const Series& series : machine.series) {
    const Record& record = series.last();
    const int intensity = record.axes().number<int>("flop_per_byte").value_or(0);
    if (intensity <= 0 || !record.bytes_per_second) continue;
    by_type.add({fmt::format("Roofline of {}", record.axes().type()),
                 {"FLOP/byte", true},
                 {"GFLOP/s", true}},
                (record.axes().has("device") ? "GPU through the link: " : "CPU: ") +
                    short_label(record, "flop_per_byte"),
                intensity, intensity * *record.bytes_per_second / 1e9);
  }
  std::vector<Plot> plots = by_type.take(2);
  std::ranges::for_each(plots, mark_break_even);
  return draw_all(plots);
}

std::vector<Chart> trend_charts(const MachineResults& machine) {
  std::vector<std::string> versions;
  std::map<std::string, double> positions;
  for (const Run& run : machine.runs) {
    if (positions.try_emplace(version_of(run), versions.size()).second)
      versions.push_back(version_of(run));
  }
  Scale axis{"version"};
  for (const std::size_t at :
       {versions.size() / 8, versions.size() / 2, versions.size() - 1 - versions.size() / 8}) {
    axis.ticks[static_cast<double>(at)] = versions[at];
  }
  Plots by_family;
  for (Series series : machine.series) {
    std::erase_if(series.points, [](const auto& point) {
      return !point.record->measured() || point.record->disturbed();
    });
    if (series.points.size() < least_versions) continue;
    const std::vector<double> times =
        mapped(series.points, [](auto& point) { return point.record->seconds; });
    const double usual = median(times);
    const Record& last = series.last();
    const Plot blank{last.row->work() + " over time", axis, {"time against its median, %"}};
    const std::string line = short_label(last) + size_suffix(last.axes());
    for (const auto& [run, record] : series.points) {
      by_family.add(blank, line, positions[version_of(*run)], 100 * (record->seconds / usual - 1));
    }
  }
  return draw_all(by_family.take(least_versions));
}

}  // namespace saturate::report
