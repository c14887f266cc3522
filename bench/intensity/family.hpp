#pragma once

#include <concepts>

#include "bench/reduce/family.hpp"

/// A sum with a chosen number of FLOPs per byte. Each value goes through `count` rounds of
/// `value = value * one + one`, and then loses `count` again. The sum is that of the values only
/// if every round was done, so the check of the reductions also checks the FLOPs.
namespace saturate::intensity {

using reduce::Sum;

template <std::floating_point T>
struct Rounds {
  /// A round is 2 FLOPs, and so are the subtraction and the addition to the sum together.
  explicit Rounds(const Config& config)
      : count(config.flop_per_byte.value() * static_cast<int>(sizeof(T)) / 2 - 1) {
    asm("" : "+m"(one));  // or the compiler would drop the multiplication
  }

  int count;
  T one = 1;
};

[[nodiscard]] constexpr Family family(const Place& place) {
  return {.name = "intensity", .place = place, .typed = true, .buffers = 1, .by_intensity = true};
}

}  // namespace saturate::intensity
