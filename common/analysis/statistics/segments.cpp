#include "common/analysis/statistics/segments.hpp"

#include <limits>

namespace saturate {
namespace {

// Over fewer, a slope and a step look alike.
constexpr double least_for_a_slope = 5;

struct Segment {
  std::size_t begin = 0;
  double mean = 0;
  double slope = 0;
  double cost = std::numeric_limits<double>::infinity();
};

/// The sum of the squared distances of `count` positions from their middle.
double spread_of(double count) { return count * (count * count - 1) / 12; }

/// The last segment of the best fit of `series`, given those of all its shorter beginnings.
Segment best_ending(std::span<const double> series, std::span<const Segment> endings,
                    Penalties penalties) {
  Segment best;
  double count = 0;
  double sum = 0;
  double squares = 0;
  double moment = 0;  // about the last position
  for (std::size_t begin = series.size(); begin-- > 0;) {
    const double value = series[begin] - series.back();  // small, so that the squares keep digits
    moment -= count * value;
    count += 1;
    sum += value;
    squares += value * value;
    if (count < 2) continue;
    const double covariance = moment + sum * (count - 1) / 2;
    const double slope = covariance / spread_of(count);
    const double gain = slope * covariance - penalties.slope;
    const bool sloped = count >= least_for_a_slope && gain > 0;
    const double cost =
        endings[begin].cost + penalties.segment + squares - sum * sum / count - (sloped ? gain : 0);
    if (cost < best.cost) best = {begin, series.back() + sum / count, sloped ? slope : 0, cost};
  }
  return best;
}

}  // namespace

std::vector<Level> fit_segments(std::span<const double> series, Penalties penalties) {
  std::vector<Segment> endings{{.cost = 0}};
  for (std::size_t end = 1; end <= series.size(); ++end) {
    endings.push_back(best_ending(series.first(end), endings, penalties));
  }
  std::vector<Level> levels(series.size());
  for (std::size_t end = series.size(); end > 0; end = endings[end].begin) {
    const auto [begin, mean, slope, cost] = endings[end];
    const auto count = static_cast<double>(end - begin);
    for (std::size_t position = begin; position < end; ++position) {
      const double distance = static_cast<double>(position - begin) - (count - 1) / 2;
      levels[position] = {mean + slope * distance,
                          1 / count + (slope == 0 ? 0 : distance * distance / spread_of(count)),
                          position == begin};
    }
  }
  return levels;
}

}  // namespace saturate
