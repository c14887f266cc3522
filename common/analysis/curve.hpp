#pragma once

#include <map>
#include <optional>

namespace saturate {

/// Bytes per second, by size or by FLOPs per byte.
using Curve = std::map<double, double>;

/// The rate at the top of a curve that is not empty.
[[nodiscard]] double best_rate(const Curve& curve);

/// The most FLOPs per second on a curve by intensity.
[[nodiscard]] double best_flop_rate(const Curve& by_intensity);

/// The first size at which transfers reach `rate`. Between two sizes, time is taken to be linear.
[[nodiscard]] std::optional<double> size_reaching(const Curve& by_size, double rate);

/// Where the GPU overtakes the CPU for good, among the intensities that both curves have: 0 if it
/// is ahead at all of them, and nothing if it is behind at the last.
[[nodiscard]] std::optional<double> crossover(const Curve& cpu, const Curve& gpu);

}  // namespace saturate
