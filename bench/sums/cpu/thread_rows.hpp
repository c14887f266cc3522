#pragma once

// Row sums on one thread. Short rows go a vector's worth at a time: each is added into lanes, and a
// tree of pairwise sums leaves one lane for each.

#include <algorithm>
#include <array>
#include <cstring>
#include <numeric>

#include "bench/reduce/cpu/vector_sum.hpp"
#include "bench/sums/shapes.hpp"
#include "common/runtime/buffer.hpp"
#include "common/runtime/cpu/lookahead.hpp"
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

/// Loads one row into the lanes of a vector, in steps of `Loads` vectors. Longer steps read more
/// that they do not need, but spare rows of uneven length a mispredicted branch each.
template <class Isa, class T, class Shape, std::size_t Loads>
struct OneRow {
  static constexpr std::size_t rows = 1;
  static constexpr std::size_t step = Loads * per_load<Isa, T>;

  SATURATE_INLINE void operator()(Floats<Isa>& sum, const T* values, std::size_t row) const {
    const T* next = values + shape.begin(row);
    std::size_t count = shape.begin(row + 1) - shape.begin(row);
    prefetch_after<step * sizeof(T)>(next);
    if (count <= step) [[likely]]
      return load_first<Isa, Loads>(sum, next, count);
    Floats<Isa> more;
    load_all<Isa, Loads>(sum, next);
    while (true) {
      next += step;
      count -= step;
      prefetch_after<step * sizeof(T)>(next);
      if (count <= step) break;
      load_all<Isa, Loads>(more, next);
      sum += more;
    }
    load_first<Isa, Loads>(more, next, count);
    sum += more;
  }

  Shape shape;
};

/// Loads several rows of a matrix into a vector, each into `Room` lanes.
template <class Isa, std::size_t Room>
struct SeveralRows {
  static constexpr std::size_t rows = lanes_of<Isa> / Room;
  static constexpr std::size_t step = lanes_of<Isa>;

  SATURATE_INLINE explicit SeveralRows(const Matrix& matrix) : shape(matrix) {
    for (std::size_t lane = 0; lane < lanes_of<Isa>; ++lane) {
      order[lane] = static_cast<int>(lane / Room * shape.length + lane % Room);
      mask[lane] = lane % Room < shape.length ? -1 : 0;
    }
  }

  template <class T>
  SATURATE_INLINE void operator()(Floats<Isa>& lanes, const T* values, std::size_t row) const {
    prefetch_after<step * sizeof(T)>(values + shape.begin(row));
    load_floats<Isa>(lanes, values + shape.begin(row));
    if constexpr (Room > 2) {
      Isa::permute(lanes, order);
      lanes = reinterpret_cast<Floats<Isa>>(reinterpret_cast<decltype(mask)>(lanes) & mask);
    }
  }

  Matrix shape;
  Vector<int, Isa::width> order{};
  Vector<int, Isa::width> mask{};
};

template <class Isa, std::size_t Rows, class Load, class T>
SATURATE_INLINE inline void sum_tree(Floats<Isa>& sums, const Load& load, const T* values,
                                     std::size_t row) {
  if constexpr (Rows == Load::rows) {
    load(sums, values, row);
  } else {
    Floats<Isa> later;
    sum_tree<Isa, Rows / 2>(sums, load, values, row);
    sum_tree<Isa, Rows / 2>(later, load, values, row + Rows / 2);
    Isa::add_pairs(sums, later);
  }
}

/// A row of this many bytes can be cut into streams of its own.
inline constexpr std::size_t least_for_streams = 32 * KiB;

/// What one thread needs to sum rows of an array.
template <class Isa, class T>
struct ThreadRows {
  static constexpr std::size_t lanes = lanes_of<Isa>;

  /// The sum of the values from `begin` to `end`.
  [[gnu::noinline]] double sum(std::size_t begin, std::size_t end) {
    if (in_streams && (end - begin) * sizeof(T) >= least_for_streams)
      return reduce::vector_sum<Isa, far_walk>(std::span(values + begin, end - begin));
    return Isa::run([this, begin, end]() SATURATE_INLINE {
      constexpr std::size_t loads = 8;
      constexpr std::size_t step = loads * per_load<Isa, T>;
      constexpr std::size_t block = 16 * step;  // as many as floats add precisely enough
      Lookahead own = ahead;
      Vector<double, Isa::width> totals{};
      std::size_t next = begin;
      for (std::size_t stop = std::min(end, next + block); next + step <= end;
           stop = std::min(end, next + block)) {
        Floats<Isa> sums{};
        for (Floats<Isa> more; next + step <= stop; next += step) {
          own.reach(values + next);
          prefetch_after<step * sizeof(T)>(values + next);
          load_all<Isa, loads>(more, values + next);
          sums += more;
        }
        reduce::add_widened<float, double, Isa::width>(totals, sums);
      }
      ahead = own;
      double rest = 0;
      if (next + step <= count) {
        Floats<Isa> sums;
        load_first<Isa, loads>(sums, values + next, end - next);
        reduce::add_widened<float, double, Isa::width>(totals, sums);
      } else {
        rest = std::accumulate(values + next, values + end, 0.0);
      }
      return rest + reduce::sum_of_lanes<double, Isa::width>(totals);
    });
  }

  /// Sets the sums of the rows from `first` to `end`, with a `Load` that is made of the shape.
  template <class Load, class Shape>
  void sum_rows(const Shape& shape, std::size_t first, std::size_t end) {
    const auto one_by_one = [&](std::size_t stop) {
      for (; first < stop; ++first)
        results[first] = static_cast<float>(sum(shape.begin(first), shape.begin(first + 1)));
    };
    one_by_one(
        std::min(end, first + bytes_to_alignment(results + first, Isa::width) / sizeof(float)));
    while (first < end) {
      first = sum_short_rows<Load>(shape, first, end);
      one_by_one(std::min(end, first + lanes));
    }
    finish_streams();
  }

  /// Stops at rows that are too long for floats, or too near the end to read past. Gives the first.
  template <class Load, class Shape>
  std::size_t sum_short_rows(const Shape& shape, std::size_t first, std::size_t end) {
    return Isa::run([this, &shape, first, end]() SATURATE_INLINE {
      const Load load{shape};
      ThreadRows own = *this;
      std::size_t row = first;
      for (; row + lanes <= end; row += lanes) {
        const std::size_t stop = load.shape.begin(row + lanes);
        if (stop - load.shape.begin(row) > 512 * lanes || stop + Load::step > own.count) break;
        own.ahead.reach(own.values + stop);
        if constexpr (std::is_same_v<Shape, Ragged>)
          prefetch_after<lanes * sizeof(std::size_t)>(load.shape.offsets + row);
        Floats<Isa> sums;
        sum_tree<Isa, lanes>(sums, load, own.values, row);
        store_floats<Isa>(own.results + row, sums, own.kind);
      }
      ahead = own.ahead;
      return row;
    });
  }

  const T* values;
  std::size_t count;
  float* results;
  Store kind;
  bool in_streams;
  Lookahead ahead;
};

template <class Isa, class T, std::size_t Room = 1>
void sum_rows(ThreadRows<Isa, T>& thread, const Matrix& shape, std::size_t first, std::size_t end) {
  if constexpr (Room == lanes_of<Isa>) {
    shape.length <= 3 * per_load<Isa, T>
        ? thread.template sum_rows<OneRow<Isa, T, Matrix, 1>>(shape, first, end)
        : thread.template sum_rows<OneRow<Isa, T, Matrix, 2>>(shape, first, end);
  } else if (shape.length <= Room) {
    thread.template sum_rows<SeveralRows<Isa, Room>>(shape, first, end);
  } else {
    sum_rows<Isa, T, 2 * Room>(thread, shape, first, end);
  }
}

/// In steps that take a row of twice the mean length at once, if a few loads can.
template <class Isa, class T, std::size_t Loads = 1>
void sum_rows(ThreadRows<Isa, T>& thread, const Ragged& shape, std::size_t first, std::size_t end) {
  using Load = OneRow<Isa, T, Ragged, Loads>;
  if constexpr (Loads < 4) {
    if (2 * shape.count > Load::step * shape.rows)
      return sum_rows<Isa, T, 2 * Loads>(thread, shape, first, end);
  }
  thread.template sum_rows<Load>(shape, first, end);
}

}  // namespace saturate::sums
