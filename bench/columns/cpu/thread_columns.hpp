#pragma once

// Column sums on one thread, of a strip whose running sums stay in the core's caches. It adds
// several far-apart rows at a time, which makes them separate streams.

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <type_traits>

#include "common/runtime/cpu/prefetch.hpp"
#include "common/runtime/cpu/walk.hpp"

namespace saturate::columns {

inline constexpr std::size_t widest_strip = 16384;
inline constexpr std::size_t most_streams = 8;

/// How a core reads best.
struct Reading {
  std::size_t streams;
  Prefetch prefetch = Prefetch::none;
  std::size_t distance = 0;
};

template <class T>
[[nodiscard]] Reading choose_reading() {
  if (gains_from_prefetch()) return {most_streams, Prefetch::into_l2, KiB};
  if (sizeof(T) == sizeof(float)) return {most_streams};
  // Narrow values take so many instructions that no core runs far enough ahead by itself.
  return needs_streams() ? Reading{most_streams, Prefetch::into_l1, 512}
                         : Reading{far_walk.streams, Prefetch::into_l1, 2 * KiB};
}

template <class T>
[[nodiscard]] const Reading& reading_for() {
  static const Reading reading = choose_reading<T>();
  return reading;
}

/// Loads a value for each lane, from any address.
template <class Isa, class T>
SATURATE_INLINE inline void load_floats(Floats<Isa>& lanes, const T* from) {
  if constexpr (std::is_same_v<T, float>) {
    std::memcpy(&lanes, from, sizeof lanes);
  } else {
    Isa::widen(lanes, from);
  }
}

/// Some rows, `stride` values apart, of which `width` columns each are to be summed.
template <class T>
struct Strip {
  const T* values;
  std::size_t rows;
  std::size_t stride;
  std::size_t width;
  std::size_t gap = 0;  // from the end of a row to the values that its stream reads next
};

/// Adds a strip's rows to `start`, or to zeros if that is null. `sums` may be `start`.
template <class T>
struct Addition {
  /// Of `Count` vectors of columns.
  template <class Isa, std::size_t Count>
  SATURATE_INLINE void sum(std::array<Floats<Isa>, Count>& totals, std::size_t column) const {
    constexpr std::size_t lanes = lanes_of<Isa>;
    constexpr std::size_t step = Count * lanes * sizeof(T);
    const auto add = [&totals](const auto* from) SATURATE_INLINE {
#pragma GCC unroll 16
      for (std::size_t i = 0; i < Count; ++i) {
        Floats<Isa> more;
        load_floats<Isa>(more, from + i * lanes);
        totals[i] += more;
      }
    };
    const bool passes_end = column * sizeof(T) + how.distance >= strip.width * sizeof(T);
    const std::size_t distance = how.distance + (passes_end ? strip.gap * sizeof(T) : 0);
    // Unrolled, since a prefetcher that follows each instruction must see one stream.
#pragma GCC unroll 8
    for (std::size_t row = 0; row < most_streams; ++row) {
      if (row == strip.rows) break;
      const T* const from = strip.values + row * strip.stride + column;
      if (how.prefetch == Prefetch::into_l2)
        prefetch_after<step, Prefetch::into_l2>(from, distance);
      if (how.prefetch == Prefetch::into_l1) prefetch_after<step>(from, distance);
      add(from);
    }
    if (start != nullptr) add(start + column);
  }

  /// Does as many steps of `Count` vectors as fit before `end`, and gives the column after them.
  template <class Isa, std::size_t Count>
  [[nodiscard]] SATURATE_INLINE std::size_t walk(std::size_t column, std::size_t end) const {
    for (; column + Count * lanes_of<Isa> <= end; column += Count * lanes_of<Isa>) {
      std::array<Floats<Isa>, Count> totals{};
      sum<Isa>(totals, column);
#pragma GCC unroll 16
      for (std::size_t i = 0; i < Count; ++i)
        store_floats<Isa>(sums + column + i * lanes_of<Isa>, totals[i], kind);
    }
    return column;
  }

  Strip<T> strip;
  const float* start;
  float* sums;
  Store kind;
  Reading how;
};

template <class Isa, class T>
[[gnu::noinline]] void add_rows(Strip<T> strip, const float* start, float* sums, Store kind) {
  if (strip.width < lanes_of<Isa>) {
    for (std::size_t column = 0; column < strip.width; ++column) {
      float sum = 0;
      for (std::size_t row = 0; row < strip.rows; ++row)
        sum += strip.values[row * strip.stride + column];
      sums[column] = start != nullptr ? start[column] + sum : sum;
    }
    return;
  }
  if (bytes_to_alignment(sums, Isa::width) != 0) kind = Store::cached;
  Isa::run([given = Addition<T>{strip, start, sums, kind, reading_for<T>()}]() SATURATE_INLINE {
    const Addition<T> own = given;  // which no store can change
    // The last vector may overlap the one before, so it is summed before that is stored. Any
    // sooner, the core would wait for lines that nothing has prefetched.
    const std::size_t width = own.strip.width;
    const std::size_t last_column = width - lanes_of<Isa>;
    const bool overlaps = width % lanes_of<Isa> != 0;
    const std::size_t column = own.template walk<Isa, 4>(0, overlaps ? last_column : width);
    std::array<Floats<Isa>, 1> last{};
    if (overlaps) own.template sum<Isa>(last, last_column);
    static_cast<void>(own.template walk<Isa, 1>(column, width));
    if (overlaps) store_floats<Isa>(own.sums + last_column, last[0], Store::cached);
  });
}

/// Long strips are halved, so that no float passes through many roundings.
template <class Isa, class T>
void sum_strip(Strip<T> strip, float* sums, Store kind) {  // NOLINT(misc-no-recursion)
  alignas(cache_line) std::array<float, 2 * widest_strip> scratch;
  const std::size_t streams = reading_for<T>().streams;
  if (strip.rows > 64 * streams) {
    const std::size_t half = strip.rows / 2;
    sum_strip<Isa, T>({strip.values, half, strip.stride, strip.width}, scratch.data(),
                      Store::cached);
    sum_strip<Isa, T>(
        {strip.values + half * strip.stride, strip.rows - half, strip.stride, strip.width},
        scratch.data() + widest_strip, Store::cached);
    return add_rows<Isa, float>({scratch.data(), 2, widest_strip, strip.width}, nullptr, sums,
                                kind);
  }
  const std::size_t passes = divide_up(strip.rows, streams);
  for (std::size_t pass = 0; pass < passes; ++pass) {
    const bool is_last = pass + 1 == passes;
    add_rows<Isa, T>({strip.values + pass * strip.stride, divide_up(strip.rows - pass, passes),
                      passes * strip.stride, strip.width, strip.stride - strip.width},
                     pass == 0 ? nullptr : scratch.data(), is_last ? sums : scratch.data(),
                     is_last ? kind : Store::cached);
  }
}

/// Whole short rows are read as fewer long ones, whose sums are then folded in half again and
/// again.
template <class Isa, class T>
void sum_columns(Strip<T> strip, float* sums, Store kind) {
  constexpr std::size_t widest_joined = 2048;
  const std::size_t joined =
      strip.width == strip.stride
          ? std::bit_floor(std::min(widest_joined / strip.width, strip.rows / 4))
          : 0;
  if (joined < 2) return sum_strip<Isa>(strip, sums, kind);
  alignas(cache_line) std::array<float, widest_joined> scratch;
  float* const wide = scratch.data();
  std::size_t width = joined * strip.width;
  const std::size_t rows = strip.rows / joined;
  sum_strip<Isa, T>({strip.values, rows, width, width}, wide, Store::cached);
  add_rows<Isa, T>({strip.values + rows * width, 1, 0, strip.rows % joined * strip.width}, wide,
                   wide, Store::cached);
  while ((width /= 2) >= strip.width)
    add_rows<Isa, float>({wide + width, 1, 0, width}, wide, width == strip.width ? sums : wide,
                         Store::cached);
}

}  // namespace saturate::columns
