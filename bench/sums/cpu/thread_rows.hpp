#pragma once

// Row sums on one thread: short rows a group at a time, and long ones one by one.

#include <algorithm>
#include <numeric>

#include "bench/sums/cpu/row_groups.hpp"
#include "common/runtime/buffer.hpp"
#include "common/runtime/cpu/lookahead.hpp"

namespace saturate::sums {

/// A row of this many bytes can be cut into streams of its own.
inline constexpr std::size_t least_for_streams = 32 * KiB;

/// A longer row, or a group of rows with a longer mean, is summed in doubles.
inline constexpr std::size_t longest_in_floats = 512;

/// What one thread needs to sum rows of an array.
template <class Isa, class T>
struct ThreadRows {
  static constexpr std::size_t lanes = lanes_of<Isa>;
  static constexpr std::size_t far_ahead = 8 * KiB;  // for the prefetches of a single stream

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
          prefetch_after<step * sizeof(T)>(values + next, far_ahead);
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

  [[gnu::noinline]] void sum_one_by_one(const auto& shape, std::size_t first, std::size_t end) {
    for (; first < end; ++first)
      results[first] = static_cast<float>(sum(shape.begin(first), shape.begin(first + 1)));
  }

  /// Sums rows from `first` on, and gives the next, from which whole vectors of sums can be stored.
  [[nodiscard]] std::size_t sum_until_aligned(const auto& shape, std::size_t first,
                                              std::size_t end) {
    const std::size_t aligned =
        std::min(end, first + bytes_to_alignment(results + first, Isa::width) / sizeof(float));
    sum_one_by_one(shape, first, aligned);
    return aligned;
  }

  /// `end`, or less if a kernel cannot read `step` values past each row before it.
  [[nodiscard]] std::size_t end_for_steps(const auto& shape, std::size_t step,
                                          std::size_t end) const {
    if (shape.begin(end) + step <= count) return end;
    return count < step ? 0 : shape.row_of(count - step);
  }

  template <class Group>
  [[nodiscard]] SATURATE_INLINE std::size_t streams_of() const {
    return in_streams ? Group::most_streams : 1;
  }

  /// Sets the sums of the rows from `first` to `end`, most of them by a class for groups.
  template <class Group>
  void sum_rows(const auto& shape, std::size_t first, std::size_t end) {
    const std::size_t aligned = sum_until_aligned(shape, first, end);
    const std::size_t streams = streams_of<Group>();
    const std::size_t stop = std::max(aligned, end_for_steps(shape, Group::step, end));
    const std::size_t length = (stop - aligned) / (streams * lanes) * lanes;
    sum_groups<Group>(shape, aligned, length);
    sum_one_by_one(shape, aligned + streams * length, end);
    finish_streams();
  }

  /// Of streams of `length` rows each, which take turns.
  template <class Group>
  void sum_groups(const auto& given, std::size_t first, std::size_t length) {
    Isa::run([=, this, &given]() SATURATE_INLINE {
      const auto shape = given;  // which no store can change
      const std::size_t streams = streams_of<Group>();
      const Group group{shape, streams > 1 ? KiB : far_ahead};
      ThreadRows own = *this;
      constexpr std::size_t most_rows = Group::groups_in_turn * lanes;
      for (std::size_t turn = 0; turn < length; turn += most_rows) {
        const std::size_t rows = std::clamp(length - turn, lanes, most_rows);
#pragma GCC unroll 1
        for (std::size_t stream = 0; stream < streams; ++stream) {
          const std::size_t row = first + stream * length + turn;
          const std::size_t stop = shape.begin(row + rows);
          if (stop - shape.begin(row) > longest_in_floats * lanes) [[unlikely]] {
            ahead = own.ahead;
            sum_one_by_one(given, row, row + rows);
            own.ahead = ahead;
            continue;
          }
          own.ahead.reach(own.values + stop);
#pragma GCC unroll 1
          for (std::size_t done = 0; done < rows; done += lanes) {
            Floats<Isa> sums;
            group.sum(sums, own.values, row + done);
            store_floats<Isa>(own.results + row + done, sums, own.kind);
          }
        }
      }
      ahead = own.ahead;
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
  const std::size_t row_bytes = shape.length * sizeof(T);
  if constexpr (Room * sizeof(float) > Isa::block) {
    row_bytes <= 8 * Isa::width
        ? thread.template sum_rows<ShortRows<Isa, T>>(shape, first, end)
        : thread.template sum_rows<AnyRows<Isa, T, Matrix, 2>>(shape, first, end);
  } else if (row_bytes <= Room * sizeof(float)) {
    thread.template sum_rows<TinyRows<Isa, T, Room>>(shape, first, end);
  } else {
    sum_rows<Isa, T, 2 * Room>(thread, shape, first, end);
  }
}

/// In steps that take a row of twice the mean length at once, if a few loads can.
template <class Isa, class T, std::size_t Loads = 1>
void sum_rows(ThreadRows<Isa, T>& thread, const Ragged& shape, std::size_t first, std::size_t end) {
  using Group = AnyRows<Isa, T, Ragged, Loads>;
  if constexpr (Loads < 4) {
    if (2 * shape.count > Group::step * shape.rows)
      return sum_rows<Isa, T, 2 * Loads>(thread, shape, first, end);
  }
  thread.template sum_rows<Group>(shape, first, end);
}

}  // namespace saturate::sums
