#include "tools/report_results/curve_charts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

#include "common/analysis/statistics/estimate.hpp"
#include "common/base/text.hpp"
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
  for (const Plot& plot : plots) std::ranges::move(draw_lines(plot), std::back_inserter(charts));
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

void add_by_size(Plots& plots, const NamedRecord& row) {
  static const Scale sizes = size_axis();
  const Record& result = *row.result;
  const bool rate = result.measures_bandwidth();
  // Each thread count has a plot of its own, since it reaches other caches.
  const std::string_view threads = parameter(result.name, "threads");
  Plot& plot = plots.add(
      {fmt::format("{} by size{}{}", row.name.family, threads.empty() ? "" : ", threads:", threads),
       sizes,
       {rate ? "GB/s" : "ns", true}},
      row.name.label({"threads"}), static_cast<double>(*row.name.size),
      rate ? *result.bytes_per_second / 1e9 : result.seconds * 1e9);
  if (result.cache_limit) plot.marks[*result.cache_limit] = result.cache_level;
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
  Plots by_threads;
  const Plot blank{"Bandwidth by threads", threads_axis(), {"GB/s"}};
  for (const Run* run : machine.current_runs()) {
    for (const Record& result : run->records) {
      const RowName name(result.name);
      if (!name.size || !result.bytes_per_second || name.family.starts_with("intensity/")) continue;
      add_by_size(by_size, {name, &result, run});
      const auto threads = to_number<int>(parameter(result.name, "threads"));
      if (!threads || !result.cache_level.empty()) continue;
      by_threads.add(
          blank,
          fmt::format("{}/{}, {}", name.family, name.label({"threads"}), exact_bytes(*name.size)),
          *threads, *result.bytes_per_second / 1e9);
    }
    by_size.end_run();
    by_threads.end_run();
  }
  std::vector<Plot> plots = by_size.take(4);
  std::ranges::move(by_threads.take(3), std::back_inserter(plots));
  return draw_all(plots);
}

std::vector<Chart> roofline_charts(const MachineResults& machine) {
  Plots by_type;
  for (const FamilyRows& family : machine.families) {
    for (const auto& [name, result, run] : family.rows) {
      const int intensity = to_number<int>(parameter(result->name, "flop_per_byte")).value_or(0);
      if (intensity <= 0 || !result->bytes_per_second || name.parameters.empty()) continue;
      const bool on_cpu = parameter(result->name, "device").empty();
      by_type.add(
          {"Roofline of " + name.parameters.front(), {"FLOP/byte", true}, {"GFLOP/s", true}},
          (on_cpu ? "CPU: " : "GPU through the link: ") + name.label({"flop_per_byte"}), intensity,
          intensity * *result->bytes_per_second / 1e9);
    }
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
      return !point.result->measured() || point.result->disturbed;
    });
    if (series.points.size() < least_versions) continue;
    std::vector<double> times(series.points.size());
    std::ranges::transform(series.points, times.begin(),
                           [](auto& point) { return point.result->seconds; });
    const double usual = median(times);
    const RowName name(series.last().label());
    const Plot blank{name.family + " over time", axis, {"time against its median, %"}};
    const std::string line = name.label() + (name.size ? ", " + exact_bytes(*name.size) : "");
    for (const auto& [run, result] : series.points) {
      by_family.add(blank, line, positions[version_of(*run)], 100 * (result->seconds / usual - 1));
    }
  }
  return draw_all(by_family.take(least_versions));
}

}  // namespace saturate::report
