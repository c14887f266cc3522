#pragma once

#include <arm_neon.h>

#include <array>
#include <cstddef>
#include <cstring>
#include <string>

#include "common/runtime/cpu/vector.hpp"
#include "saturate/floats.hpp"

namespace saturate {

struct Neon {
  static constexpr const char* name = "neon";
  static constexpr std::size_t width = 16;
  static constexpr std::size_t block = width;

  [[nodiscard]] static std::string missing() { return ""; }

  template <class Kernel>
  [[gnu::flatten]] static auto run(const Kernel& kernel) {
    return kernel();
  }

  /// An ordinary store: Neoverse cores notice a run of whole lines, and then skip the reads.
  static void stream(std::byte* to, const Vector<char, width>& bytes) {
    std::memcpy(to, &bytes, sizeof bytes);
  }

  template <class Lanes, class T>
  static void repeat(Lanes& lanes, T value) {
    lanes = value - Lanes{};
  }

  /// a = a * b + c
  static void multiply_add(Vector<float, width>& a, const Vector<float, width>& b,
                           const Vector<float, width>& c) {
    a = vfmaq_f32(c, a, b);
  }
  static void multiply_add(Vector<double, width>& a, const Vector<double, width>& b,
                           const Vector<double, width>& c) {
    a = vfmaq_f64(c, a, b);
  }

  /// Loads a value for each lane.
  static void widen(Vector<float, width>& lanes, const F16* from) {
    lanes = vcvt_f32_f16(vreinterpret_f16_u16(vld1_u16(&from->bits)));
  }
  static void widen(Vector<float, width>& lanes, const Bf16* from) {
    lanes = vreinterpretq_f32_u32(vshll_n_u16(vld1_u16(&from->bits), 16));
  }

  /// Loads the sum of eight bytes for each lane.
  static void sum_bytes(Vector<std::int64_t, width>& lanes, const std::byte* from) {
    const uint8x16_t bytes = vld1q_u8(reinterpret_cast<const std::uint8_t*>(from));
    lanes = vreinterpretq_s64_u64(vpaddlq_u32(vpaddlq_u16(vpaddlq_u8(bytes))));
  }

  /// Clears the lanes whose index is not below their count.
  template <class Lanes>
  static void keep_below(Lanes& lanes, const Lanes& indices, const Lanes& counts) {
    lanes &= indices < counts;
  }

  /// A bit for each lane that is negative.
  static unsigned signs(const Vector<int, width>& lanes) {
    return vaddvq_u32(vcltzq_s32(lanes) & uint32x4_t{1, 2, 4, 8});
  }

  /// a = a[0] + a[1], a[2] + a[3], b[0] + b[1], b[2] + b[3]
  static void add_pairs(Vector<float, width>& a, const Vector<float, width>& b) {
    a = vpaddq_f32(a, b);
  }

  static void load_each(Vector<long long, width>& bits, const std::array<const void*, 1>& from) {
    std::memcpy(&bits, from[0], sizeof bits);
  }

  static void load_in_order(Vector<long long, width>& words, const std::byte* from,
                            std::size_t /*apart*/, const WordOrder<width>& order) {
    WordOrder<width> indices = order;
    to_byte_indices<width>(indices);
    load_each(words, {from});
    words = reinterpret_cast<Vector<long long, width>>(
        vqtbl1q_u8(reinterpret_cast<uint8x16_t>(words), vreinterpretq_u8_s16(indices)));
  }
};

using NarrowIsa = Neon;
using WideIsa = Neon;

/// Enough to cover the latency of four FMA units.
inline constexpr std::size_t fma_chains = 16;

/// The C library knows each core's best instructions for a copy and a fill.
struct Bulk {
  static constexpr const char* name = "libc";

  static void copy(std::byte* to, const std::byte* from, std::size_t bytes) {
    std::memcpy(to, from, bytes);
  }
  static void fill(std::byte* to, std::byte value, std::size_t bytes) {
    std::memset(to, std::to_integer<int>(value), bytes);
  }
};

[[nodiscard]] inline bool gains_from_prefetch() { return false; }
[[nodiscard]] inline bool needs_streams() { return false; }

inline void finish_streams() {}

/// For each turn of a loop that waits for another thread. `yield` would not pause these cores.
inline void relax() { asm volatile("isb"); }

}  // namespace saturate
