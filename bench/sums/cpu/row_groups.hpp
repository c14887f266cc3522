#pragma once

// The sums of a group of short rows, as many as a vector has lanes. Each row is added into some
// lanes, and a tree of pairwise sums leaves one lane for each. There is a class for each way to
// load the rows. Each reads up to `step` values past them, and prefetches those `distance` bytes
// on.

#include <algorithm>
#include <array>
#include <cstring>

#include "bench/reduce/cpu/vector_sum.hpp"
#include "bench/sums/shapes.hpp"
#include "common/runtime/cpu/prefetch.hpp"

namespace saturate::sums {

/// The values that one load takes. Narrow ones come two to a lane.
template <class Isa, class T>
inline constexpr std::size_t per_load = Isa::width / sizeof(T);

/// The sum of up to `Loads` vectors from `from`, but only of the first `count` values.
template <class Isa, std::size_t Loads, class T>
SATURATE_INLINE inline void load_first(Floats<Isa>& sum, const T* from, std::size_t count) {
  constexpr std::size_t most = Loads * per_load<Isa, T>;
  alignas(cache_line) static constexpr auto masks = [] {
    std::array<BitsOf<T>, 2 * most> ones_then_zeros{};
    std::fill_n(ones_then_zeros.begin(), most, static_cast<BitsOf<T>>(-1));
    return ones_then_zeros;
  }();
#pragma GCC unroll 8
  for (std::size_t at = 0; at < most; at += per_load<Isa, T>) {
    Vector<int, Isa::width> bits;
    Vector<int, Isa::width> mask;
    std::memcpy(&bits, from + at, sizeof bits);
    std::memcpy(&mask, masks.data() + most - count + at, sizeof mask);
    bits &= mask;
    reduce::Accumulator<T, Isa> more;
    more.load(reinterpret_cast<const std::byte*>(&bits));
    sum = at == 0 ? more.lanes : sum + more.lanes;
  }
}

/// The sum of `Loads` vectors.
template <class Isa, std::size_t Loads, class T>
SATURATE_INLINE inline void load_all(Floats<Isa>& sum, const T* from) {
  reduce::Accumulator<T, Isa> all;
  reduce::load_sum<Loads * Isa::width>(all, reinterpret_cast<const std::byte*>(from));
  sum = all.lanes;
}

/// The sum of `count` values, in steps of `Loads` vectors that prefetch those `distance` bytes on.
template <class Isa, std::size_t Loads, class T>
SATURATE_INLINE inline void load_any(Floats<Isa>& sum, const T* next, std::size_t count,
                                     std::size_t distance) {
  constexpr std::size_t step = Loads * per_load<Isa, T>;
  prefetch_after<step * sizeof(T)>(next, distance);
  if (count <= step) [[likely]]
    return load_first<Isa, Loads>(sum, next, count);
  Floats<Isa> more;
  load_all<Isa, Loads>(sum, next);
  while (true) {
    next += step;
    count -= step;
    prefetch_after<step * sizeof(T)>(next, distance);
    if (count <= step) break;
    load_all<Isa, Loads>(more, next);
    sum += more;
  }
  load_first<Isa, Loads>(more, next, count);
  sum += more;
}

/// Sets a lane for each row of a group, from vectors that have equal shares of the rows.
template <class Isa, std::size_t Count>
SATURATE_INLINE inline void add_down(Floats<Isa>& sums,
                                     const std::array<Floats<Isa>, Count>& parts) {
  if constexpr (Count == 1) {
    sums = parts[0];
  } else {
    std::array<Floats<Isa>, Count / 2> fewer;
#pragma GCC unroll 8
    for (std::size_t i = 0; i < fewer.size(); ++i) {
      if constexpr (Count * sizeof(float) > Isa::block) {
        Isa::add_blocks(fewer[i] = parts[i], parts[i + fewer.size()]);
      } else {
        Isa::add_pairs(fewer[i] = parts[2 * i], parts[2 * i + 1]);
      }
    }
    add_down<Isa>(sums, fewer);
  }
}

/// Rows of a matrix that fit into `Room` lanes each, so that one load takes several.
template <class Isa, class T, std::size_t Room>
struct TinyRows {
  static constexpr std::size_t step = per_load<Isa, T>;
  static constexpr std::size_t most_streams = 1;    // they write too much to gain from more
  static constexpr std::size_t groups_in_turn = 8;  // which share its checks
  static constexpr std::size_t block_lanes = Isa::block / sizeof(float);

  SATURATE_INLINE TinyRows(const Matrix& matrix, std::size_t its_distance)
      : row_bytes(matrix.length * sizeof(T)), distance(its_distance) {
    for (std::size_t word = 0; word < Isa::width / 2; ++word) {
      const std::size_t row = word % (Isa::block / 2) / (2 * Room);
      const std::size_t in_row = word % (2 * Room);
      order[word] =
          2 * in_row < row_bytes ? static_cast<std::int16_t>(row * row_bytes / 2 + in_row) : -1;
    }
  }

  SATURATE_INLINE void sum(Floats<Isa>& sums, const T* values, std::size_t row) const {
    const std::byte* const from = reinterpret_cast<const std::byte*>(values) + row * row_bytes;
    prefetch_after<Room * Isa::width>(from, distance);
    std::array<Floats<Isa>, Room> parts;
#pragma GCC unroll 16
    for (std::size_t i = 0; i < Room; ++i) {
      Vector<long long, Isa::width> words;
      Isa::load_in_order(words, from + i * (block_lanes / Room) * row_bytes,
                         block_lanes * row_bytes, order);
      load_all<Isa, 1>(parts[i], reinterpret_cast<const T*>(&words));
    }
    add_down<Isa>(sums, parts);
  }

  std::size_t row_bytes;
  std::size_t distance;
  WordOrder<Isa::width> order{};
};

/// Rows of a matrix that take a few loads each. They advance side by side, in one loop.
template <class Isa, class T>
struct ShortRows {
  static constexpr std::size_t step = per_load<Isa, T>;
  static constexpr std::size_t most_streams = far_walk.streams;
  static constexpr std::size_t groups_in_turn = 1;

  SATURATE_INLINE void sum(Floats<Isa>& sums, const T* values, std::size_t row) const {
    const T* const from = values + shape.begin(row);
#pragma GCC unroll 1
    for (std::size_t at = 0; at < shape.begin(lanes_of<Isa>); at += cache_line / sizeof(T))
      prefetch_after<cache_line>(from + at, distance);
    const std::size_t last = (shape.length - 1) / step * step;
    std::array<Floats<Isa>, lanes_of<Isa>> parts;
#pragma GCC unroll 16
    for (std::size_t i = 0; i < parts.size(); ++i)
      load_first<Isa, 1>(parts[i], from + shape.begin(i) + last, shape.length - last);
#pragma GCC unroll 1
    for (const T* next = from; next != from + last; next += step) {
#pragma GCC unroll 16
      for (std::size_t i = 0; i < parts.size(); ++i) {
        Floats<Isa> more;
        load_all<Isa, 1>(more, next + shape.begin(i));
        parts[i] += more;
      }
    }
    add_down<Isa>(sums, parts);
  }

  Matrix shape;
  std::size_t distance;
};

/// Rows of any length, one after another in steps of `Loads` vectors. Longer steps read more that
/// they do not need, but spare rows of uneven length a mispredicted branch each.
template <class Isa, class T, class Shape, std::size_t Loads>
struct AnyRows {
  static constexpr std::size_t step = Loads * per_load<Isa, T>;
  static constexpr std::size_t most_streams = 1;  // with more, a power law loses a tenth
  static constexpr std::size_t groups_in_turn = 1;

  SATURATE_INLINE void sum(Floats<Isa>& sums, const T* values, std::size_t row) const {
    if constexpr (std::is_same_v<Shape, Ragged>)
      prefetch_after<lanes_of<Isa> * sizeof(std::size_t)>(shape.offsets + row, distance);
    std::array<Floats<Isa>, lanes_of<Isa>> parts;
#pragma GCC unroll 16
    for (std::size_t i = 0; i < parts.size(); ++i) {
      const std::size_t begin = shape.begin(row + i);
      load_any<Isa, Loads>(parts[i], values + begin, shape.begin(row + i + 1) - begin, distance);
    }
    add_down<Isa>(sums, parts);
  }

  Shape shape;
  std::size_t distance;
};

}  // namespace saturate::sums
