#pragma once

#include <span>

namespace saturate {

/// A standard deviation, and how well it is known. With no degrees of freedom, it is not.
struct Noise {
  double deviation = 0;
  double degrees = 0;
};

/// Of a series of at least four values, in which steps, drift and spikes do not count as noise. So
/// few values do not show what is large, so the largest move is left out if it passes `suspect`.
[[nodiscard]] Noise noise_of(std::span<const double> series, double suspect);

/// What the noises of several series tell of any one of them: the more, the more alike they are.
[[nodiscard]] Noise shared_noise(std::span<const Noise> noises);

[[nodiscard]] Noise pooled(const Noise& one, const Noise& other);

}  // namespace saturate
