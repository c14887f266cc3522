#pragma once

#include <cstdint>

#include "common/runtime/pattern.hpp"

namespace saturate::reduce {

/// `checked` has no zeros and sums exactly in any order, so one element too few or too many
/// shows. `timed` is all positive and random in every mantissa bit, so rounding errors add up.
template <class T>
struct Data;

// For floats, `checked` is 4 to 7 with a random sign: a random walk that stays far below 2^24
// for any buffer that fits in a machine. `timed` is between 1 and 2.
template <>
struct Data<float> {
  static constexpr Pattern checked{0x8060'0000'8060'0000, 0x4080'0000'4080'0000};
  static constexpr Pattern timed{0x007F'FFFF'007F'FFFF, 0x3F80'0000'3F80'0000};
};

template <>
struct Data<double> {
  static constexpr Pattern checked{0x800C'0000'0000'0000, 0x4010'0000'0000'0000};
  static constexpr Pattern timed{0x000F'FFFF'FFFF'FFFF, 0x3FF0'0000'0000'0000};
};

// Integers are exact at any magnitude, so `checked` is any odd value, which also catches a
// narrow accumulator. `timed` is below 2^24, so that 4 TiB of it still sum within 64 bits.
template <>
struct Data<std::int32_t> {
  static constexpr Pattern checked{0xFFFF'FFFE'FFFF'FFFE, 0x0000'0001'0000'0001};
  static constexpr Pattern timed{0x007F'FFFF'007F'FFFF, 0x0080'0000'0080'0000};
};

}  // namespace saturate::reduce
