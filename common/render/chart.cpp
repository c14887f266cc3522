#include "common/render/chart.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <span>

#include "common/base/lists.hpp"
#include "common/render/gnuplot.hpp"

namespace saturate {
namespace {

// After Okabe and Ito, whose colours the colour-blind can tell apart.
constexpr std::array colours{"#0072B2", "#D55E00", "#009E73", "#CC79A7",
                             "#E69F00", "#56B4E9", "#000000", "#999999"};
constexpr int bar_height = 32;
constexpr int key_height = 17;

void set_frame(Gnuplot& gnuplot, const std::string& title) {
  gnuplot.line("set label {} at screen 0.02, screen 1 offset 0, -0.9 font ':Bold,13'",
               gnuplot.label(title));
  gnuplot.line("set tmargin 2; set rmargin 3; set tics nomirror out scale 0.5, 0");
  gnuplot.line("set border 3 linecolor '#666666'; set grid linetype 1 linecolor '#E4E4E4'");
}

void set_axis(Gnuplot& gnuplot, char name, const Scale& axis) {
  gnuplot.line("set {}label {}", name, gnuplot.label(axis.title));
  if (axis.logarithmic) gnuplot.line("set logscale {}", name);
  const auto ticks = mapped(axis.ticks, [&](auto& tick) {
    return fmt::format("{} {:e}", gnuplot.label(tick.second), tick.first);
  });
  if (!ticks.empty()) gnuplot.line("set {}tics ({})", name, fmt::join(ticks, ", "));
}

Chart draw_some(const Plot& plot, std::span<const Plot::Line> lines) {
  const int height = 294 + key_height * static_cast<int>(lines.size());
  Gnuplot gnuplot(height);
  set_frame(gnuplot, plot.title);
  set_axis(gnuplot, 'x', plot.x);
  set_axis(gnuplot, 'y', plot.y);
  gnuplot.line("set autoscale xfix; set bmargin at screen {:f}", (height - 222.0) / height);
  // Rounding would drop a tick at the very end of a logarithmic axis.
  gnuplot.line("set offsets graph 0.01, graph 0.01, 0, 0");
  if (!plot.y.logarithmic) gnuplot.line("set yrange [*<0:*]");
  gnuplot.line(
      "set key at screen 0.02, screen 0.005 left bottom Left reverse samplen 2 spacing 0.94");
  for (const auto& [at, text] : plot.marks) {
    gnuplot.line(
        "set arrow from {0:e}, graph 0 to {0:e}, graph 1 nohead dashtype 2 linecolor '#666666'",
        at);
    gnuplot.line("set label {} at {:e}, graph 0 right offset -0.3, 0.6 front", gnuplot.label(text),
                 at);
  }
  std::vector<std::string> clauses;
  for (const auto& [name, points] : lines) {
    const std::size_t index = clauses.size();
    gnuplot.line("$line{} << END", index);
    for (const auto& [x, y] : points) gnuplot.line("{} {}", x, y);
    gnuplot.line("END");
    clauses.push_back(fmt::format(
        "$line{} with linespoints pointtype 7 pointsize {} linewidth 1.6 linecolor '{}' title {}",
        index, points.size() > 40 ? 0.1 : 0.4, colours.at(index), gnuplot.label(name)));
  }
  gnuplot.line("plot {}", fmt::join(clauses, ", "));
  return {plot.title, gnuplot.svg()};
}

}  // namespace

Chart draw_bars(const std::string& title, const std::string& axis, const std::vector<Bar>& bars,
                double full) {
  Gnuplot gnuplot(90 + bar_height * static_cast<int>(bars.size()));
  set_frame(gnuplot, title);
  set_axis(gnuplot, 'x', {axis});
  for (int position = 0; const Bar& bar : bars) {
    gnuplot.line("set label {} at graph 0, first {}.28 offset 0.3, 0 front",
                 gnuplot.label(bar.label), position);
    gnuplot.line("set label {} at graph 1, first {}.28 right front", gnuplot.label(bar.figure),
                 position++);
    full = std::max(full, bar.length);
  }
  gnuplot.line("$bars << END");
  for (const Bar& bar : bars) gnuplot.line("{}", bar.length);
  gnuplot.line("END");
  gnuplot.line("unset key; unset ytics; set lmargin 1.5; set style fill solid noborder");
  gnuplot.line(
      "plot [0:{:e}] [{}.1:0] $bars using 1:0:(0):1:($0 + 0.54):($0 + 0.92) with boxxyerror "
      "linecolor '{}'",
      full > 0 ? full : 1, bars.size(), colours.front());
  return {title, gnuplot.svg()};
}

std::vector<Chart> draw_lines(const Plot& plot) {
  std::vector<Chart> charts;
  for (std::span lines(plot.lines); !lines.empty();) {
    const std::size_t count = std::min(lines.size(), colours.size());
    charts.push_back(draw_some(plot, lines.first(count)));
    lines = lines.subspan(count);
  }
  return charts;
}

}  // namespace saturate
