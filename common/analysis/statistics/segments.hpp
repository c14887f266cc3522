#pragma once

#include <span>
#include <vector>

namespace saturate {

/// What a fit says at one position of a series.
struct Level {
  double value;
  double variance;  // in units of the noise's
  bool starts_segment;
};

/// What the sum of squared errors must fall by for a fit to get one more of these.
struct Penalties {
  double segment;
  double slope;
};

/// The best fit of flat or sloping segments, each at least two long. It weighs every partition at
/// once, so no step hides another, and takes time in the square of the length.
[[nodiscard]] std::vector<Level> fit_segments(std::span<const double> series, Penalties penalties);

}  // namespace saturate
