#include "common/analysis/curve.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

namespace saturate {

double best_rate(const Curve& curve) {
  return std::ranges::max_element(curve, {}, &Curve::value_type::second)->second;
}

double best_flop_rate(const Curve& by_intensity) {
  double best = 0;
  for (const auto& [intensity, rate] : by_intensity) best = std::max(best, intensity * rate);
  return best;
}

std::optional<double> size_reaching(const Curve& by_size, double rate) {
  const auto above =
      std::ranges::find_if(by_size, [&](const auto& point) { return point.second >= rate; });
  if (above == by_size.end()) return std::nullopt;
  if (above == by_size.begin()) return above->first;
  const auto below = std::prev(above);
  // The time beyond what `rate` allows, which is linear too and passes through zero.
  const auto excess = [&](const auto& point) {
    return point.first / point.second - point.first / rate;
  };
  return std::lerp(below->first, above->first, excess(*below) / (excess(*below) - excess(*above)));
}

std::optional<double> crossover(const Curve& cpu, const Curve& gpu) {
  // Rooflines are straight in logarithms, so the GPU's lead is interpolated in them.
  Curve leads;
  for (const auto& [intensity, rate] : cpu) {
    if (gpu.contains(intensity)) leads[std::log(intensity)] = std::log(gpu.at(intensity) / rate);
  }
  const auto behind = std::find_if(leads.rbegin(), leads.rend(),
                                   [](const auto& point) { return point.second <= 0; });
  if (behind == leads.rbegin()) return std::nullopt;
  if (behind == leads.rend()) return 0;
  const auto ahead = std::prev(behind);
  return std::exp(
      std::lerp(behind->first, ahead->first, behind->second / (behind->second - ahead->second)));
}

}  // namespace saturate
