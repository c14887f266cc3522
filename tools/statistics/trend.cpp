#include "tools/statistics/trend.hpp"

#include <algorithm>
#include <cmath>

#include "tools/statistics/estimate.hpp"
#include "tools/statistics/segments.hpp"

namespace saturate {
namespace {

constexpr double least_noise = 0.001;

/// From the differences of neighbours, less the large ones, so that steps, drift and spikes do not
/// count as noise.
double noise_of(std::span<const double> series) {
  std::vector<double> moves(series.size() - 1);
  for (std::size_t at = 0; at < moves.size(); ++at) moves[at] = series[at + 1] - series[at];
  const double usual = median(moves);
  for (double& move : moves) move = std::abs(move - usual);
  std::erase_if(moves,
                [most = 6 * median(moves) + least_noise](double move) { return move > most; });
  double squares = 0;
  for (const double move : moves) squares += move * move;
  return std::max(least_noise, std::sqrt(squares / static_cast<double>(moves.size()) / 2));
}

/// Replaces each value that is further than `tolerance` from the median of the five around it.
std::vector<double> without_spikes(std::span<const double> series, double tolerance) {
  std::vector<double> calm(series.begin(), series.end());
  for (std::size_t at = 0; at < series.size(); ++at) {
    const std::size_t first = std::clamp<std::size_t>(at, 2, series.size() - 3) - 2;
    const auto around = series.subspan(first, least_for_a_trend);
    const double middle = median({around.begin(), around.end()});
    if (std::abs(series[at] - middle) > tolerance) calm[at] = middle;
  }
  // If the two newest agree in straying, that is all the proof of a step that there can be yet.
  const auto newest = series.last(2);
  const std::span calm_newest = std::span(calm).last(2);
  if ((newest[0] - calm_newest[0]) * (newest[1] - calm_newest[1]) > 0) {
    std::ranges::fill(calm_newest, median({calm.back(), newest[0], newest[1]}));
  }
  return calm;
}

/// The largest move in one direction among `levels[begin, end)`.
Shift largest_drift(std::span<const Level> levels, std::size_t begin, std::size_t end, int sign) {
  Shift largest{Shift::Kind::drift, begin, begin, 0};
  for (std::size_t from = begin, to = begin; to < end; ++to) {
    const double change = levels[to].value - levels[from].value;
    if (sign * change <= 0) from = to;
    if (sign * change > sign * largest.change) largest = {Shift::Kind::drift, from, to, change};
  }
  return largest;
}

/// Steps too small to count by themselves add up to drift.
std::vector<Shift> shifts_of(std::span<const Level> levels, double threshold) {
  std::vector<Shift> shifts;
  const auto add = [&](const Shift& shift) {
    const bool matters = std::abs(std::expm1(shift.change)) > threshold;
    if (matters) shifts.push_back(shift);
    return matters;
  };
  for (std::size_t begin = 0, end = 1; end <= levels.size(); ++end) {
    if (end == levels.size() ||
        (levels[end].starts_segment &&
         add({Shift::Kind::step, end - 1, end, levels[end].value - levels[end - 1].value}))) {
      for (const int sign : {1, -1}) add(largest_drift(levels, begin, end, sign));
      begin = end;
    }
  }
  std::ranges::sort(shifts, {}, &Shift::from);
  return shifts;
}

std::optional<Shift> regression_of(std::span<const Level> levels, double threshold, double margin) {
  std::optional<Shift> worst;
  const Level& newest = levels.back();
  for (std::size_t from = 0; from < levels.size(); ++from) {
    const double change = newest.value - levels[from].value;
    const bool sure = change > margin * std::sqrt(newest.variance + levels[from].variance);
    if (sure && std::expm1(change) > threshold && (!worst || change >= worst->change)) {
      worst = {Shift::Kind::drift, from, levels.size() - 1, change};
    }
  }
  return worst;
}

}  // namespace

Trend find_trend(std::span<const double> series, double threshold, double risk) {
  const double noise = noise_of(series);
  const auto count = static_cast<double>(series.size());
  // Differences of neighbours overlap, and tell about as much as two thirds as many samples would.
  const auto margin = [&](double chance) { return noise * critical_value(2 * count / 3, chance); };
  const double tolerance = std::max(3 * noise, std::log1p(threshold) / 2);
  const std::vector<Level> levels = fit_segments(
      without_spikes(series, tolerance),
      {.segment = std::pow(margin(risk / count), 2), .slope = std::pow(margin(risk / 4), 2)});
  const double stray = series.back() - levels.back().value;
  const bool spike = stray > tolerance && std::expm1(stray) > threshold;
  return {.shifts = shifts_of(levels, threshold),
          .regression = regression_of(levels, threshold, margin(risk)),
          .spike = spike ? std::optional(stray) : std::nullopt};
}

}  // namespace saturate
