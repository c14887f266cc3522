#pragma once

#include <cstdint>
#include <limits>

#include "common/base/bits.hpp"

// The 16-bit floats are for storage: all arithmetic on them is in float.
namespace saturate {

/// IEEE 754's binary16.
struct F16 {
  SATURATE_HOST_DEVICE operator float() const {
#ifdef __CUDA_ARCH__
    float value;
    asm("cvt.f32.f16 %0, %1;" : "=f"(value) : "h"(bits));
    return value;
#else
    // Moved to a float's places, the fields lack only its bias, or the rest of a full exponent.
    const std::uint32_t moved = (bits & 0x8000U) << 16 | (bits & 0x7FFFU) << 13;
    const std::uint32_t full = (bits & 0x7C00) == 0x7C00 ? 0x7F80'0000 : 0;
    return from_bits<float>(moved | full) * 0x1p112F;
#endif
  }

  std::uint16_t bits;
};

/// The upper half of a float.
struct Bf16 {
  SATURATE_HOST_DEVICE operator float() const {
    return from_bits<float>(std::uint32_t{bits} << 16);
  }

  std::uint16_t bits;
};

template <class T>
inline constexpr int fraction_width = std::numeric_limits<T>::digits - 1;
template <>
inline constexpr int fraction_width<F16> = 10;
template <>
inline constexpr int fraction_width<Bf16> = 7;

/// The bits of a floating-point type's fields, and of some of its values.
template <class T>
struct FloatBits {
  static constexpr std::uint64_t sign = std::uint64_t{1} << (8 * sizeof(T) - 1);
  static constexpr std::uint64_t fraction = (std::uint64_t{1} << fraction_width<T>)-1;
  static constexpr std::uint64_t infinity = sign - 1 - fraction;
  static constexpr std::uint64_t two = sign / 2;
  static constexpr std::uint64_t one = two - (fraction + 1);
  static constexpr std::uint64_t four = two + (fraction + 1);
};

}  // namespace saturate
