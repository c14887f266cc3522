#pragma once

#include <utility>

#include "bench/sums/family.hpp"

/// The sum of each row that 64-bit offsets give. `length` is their mean length.
namespace saturate::ragged {

using sums::Ragged;

[[nodiscard]] Family family(const Place& place);

/// Writes the offsets, once for a stage.
[[nodiscard]] std::pair<Ragged, sums::Terms> describe(Stage& stage, Memory& memory);

template <class Where, template <class> class Kernel>
[[nodiscard]] static Variant variant(const Variant& variant) {
  return sums::variant<Where, Kernel>(variant, family(place_of<Where>), describe);
}

}  // namespace saturate::ragged
