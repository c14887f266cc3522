#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "bench/reduce/sum.hpp"
#include "common/runtime/cpu/simd.hpp"

namespace saturate::reduce {

/// A vector's lanes in two vectors of half its width.
template <class T, std::size_t Width>
struct Halves {
  SATURATE_INLINE explicit Halves(const Vector<T, Width>& whole) {
    std::memcpy(&low, &whole, Width / 2);
    std::memcpy(&high, reinterpret_cast<const std::byte*>(&whole) + Width / 2, Width / 2);
  }

  Vector<T, Width / 2> low;
  Vector<T, Width / 2> high;
};

/// Adds `lanes`, each times `weight`, to a vector of 64-bit totals.
template <class T, class Total, std::size_t Width>
SATURATE_INLINE inline void add_widened(Vector<Total, Width>& totals, const Vector<T, Width>& lanes,
                                        Total weight = 1) {
  if constexpr (sizeof(T) == sizeof(Total)) {
    totals += lanes * weight;
  } else {
    // Widened as a whole: GCC would take each half apart again.
    const Halves<Total, 2 * Width> halves(__builtin_convertvector(lanes, Vector<Total, 2 * Width>));
    totals += (halves.low + halves.high) * weight;
  }
}

template <class T, std::size_t Width>
SATURATE_INLINE inline T sum_of_lanes(const Vector<T, Width>& lanes) {
  if constexpr (Width == 2 * sizeof(T)) {
    return lanes[0] + lanes[1];
  } else {
    const Halves<T, Width> halves(lanes);
    return sum_of_lanes<T, Width / 2>(halves.low + halves.high);
  }
}

/// A vector of running sums that is cheap to add to, but good only for a short while.
template <class T, class Isa>
struct Accumulator {
  static constexpr std::size_t width = Isa::width;
  using Lanes = Vector<QuickSum<T>, width>;

  /// From a vector's width of values, several to a lane if they are narrow.
  SATURATE_INLINE void load(const std::byte* from) {
    if constexpr (std::is_same_v<T, std::uint8_t>) {
      Isa::sum_bytes(lanes, from);
    } else if constexpr (std::is_same_v<T, F16>) {
      Lanes rest;
      Isa::widen(lanes, reinterpret_cast<const F16*>(from));
      Isa::widen(rest, reinterpret_cast<const F16*>(from + width / 2));
      lanes += rest;
    } else if constexpr (std::is_same_v<T, Bf16>) {
      Vector<std::uint32_t, width> pairs;
      std::memcpy(&pairs, from, width);
      lanes = reinterpret_cast<Lanes>(pairs << 16) + reinterpret_cast<Lanes>(pairs & 0xFFFF'0000);
    } else {
      static_assert(std::is_floating_point_v<T>);
      std::memcpy(&lanes, from, width);
    }
  }
  SATURATE_INLINE void add(const Accumulator& other) { lanes += other.lanes; }
  SATURATE_INLINE void add_to(Vector<Sum<T>, width>& totals) const {
    add_widened<QuickSum<T>, Sum<T>, width>(totals, lanes);
  }

  Lanes lanes{};
};

/// Widening every integer would take shuffles. The sum modulo 2^32 and the sum of the high halves
/// take none, and together they give the exact sum of up to 2^16 values.
template <class Isa>
struct Accumulator<std::int32_t, Isa> {
  static constexpr std::size_t width = Isa::width;
  using Unsigned = Vector<std::uint32_t, width>;

  SATURATE_INLINE void load(const std::byte* from) {
    std::memcpy(&wrapped, from, width);
    high = __builtin_convertvector(wrapped, Vector<std::int32_t, width>) >> 16;
  }
  SATURATE_INLINE void add(const Accumulator& other) {
    wrapped += other.wrapped;
    high += other.high;
  }
  SATURATE_INLINE void add_to(Vector<std::int64_t, width>& totals) const {
    const Unsigned low = wrapped - (__builtin_convertvector(high, Unsigned) << 16);
    add_widened<std::uint32_t, std::int64_t, width>(totals, low);
    add_widened<std::int32_t, std::int64_t, width>(totals, high, 1 << 16);
  }

  Unsigned wrapped{};
  Vector<std::int32_t, width> high{};
};

}  // namespace saturate::reduce
