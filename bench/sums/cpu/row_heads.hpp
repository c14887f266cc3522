#pragma once

// Ragged sums where most rows are tiny, as at a small mean or under a power law. A row's head is
// its first 16 bytes, and its tail is the rest. All heads are summed without a branch, several to a
// vector. Then the few tails are added, in a loop that is mispredicted only once.

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <limits>
#include <utility>

#include "bench/sums/cpu/thread_rows.hpp"

namespace saturate::sums {

template <class Isa, class T>
class RowHeads {
  static constexpr std::size_t tail_loads = 2;

 public:
  static constexpr std::size_t rows = 64;
  /// It reads up to this many values past its last row.
  static constexpr std::size_t step = tail_loads * per_load<Isa, T>;

  /// Sums the heads of the rows that these offsets give, whose lengths must fit into an int.
  SATURATE_INLINE RowHeads(const T* values, const std::size_t* offsets) : offsets_(offsets) {
#pragma GCC unroll 1
    for (std::size_t row = 0; row < rows; row += lanes) {
      prefetch_after<lanes * sizeof(std::size_t)>(offsets + row, distance);
      prefetch_after<lanes * head_bytes>(values + offsets[row], distance);
      Vector<std::size_t, 2 * Isa::width> begins;
      Vector<std::size_t, 2 * Isa::width> ends;
      std::memcpy(&begins, offsets + row, sizeof begins);
      std::memcpy(&ends, offsets + row + 1, sizeof ends);
      const auto lengths = __builtin_convertvector(ends - begins, Lengths);
      with_tails_ |= std::uint64_t{Isa::signs(int{head} - lengths)} << row;
      Floats<Isa> sums;
      sum_group(sums, values, offsets + row, lengths, std::make_index_sequence<parts>());
      std::memcpy(&sums_[row], &sums, sizeof sums);
    }
  }

  [[nodiscard]] SATURATE_INLINE std::size_t tails() const {
    return static_cast<std::size_t>(std::popcount(with_tails_));
  }

  SATURATE_INLINE void add_tails(ThreadRows<Isa, T>& thread) {
    for (; with_tails_ != 0; with_tails_ &= with_tails_ - 1) {
      const auto row = static_cast<std::size_t>(std::countr_zero(with_tails_));
      const std::size_t begin = offsets_[row];
      const std::size_t length = offsets_[row + 1] - begin;
      if (length > longest_in_floats) {
        sums_[row] = static_cast<float>(thread.sum(begin, begin + length));
      } else {
        Floats<Isa> tail;
        load_any<Isa, tail_loads>(tail, thread.values + begin + head, length - head, distance);
        sums_[row] += reduce::sum_of_lanes<float, Isa::width>(tail);
      }
    }
  }

  SATURATE_INLINE void store(float* to, Store kind) const {
    for (std::size_t row = 0; row < rows; row += lanes) {
      Floats<Isa> sums;
      std::memcpy(&sums, &sums_[row], sizeof sums);
      store_floats<Isa>(to + row, sums, kind);
    }
  }

 private:
  using Lengths = Vector<int, Isa::width>;
  static constexpr std::size_t lanes = lanes_of<Isa>;
  static constexpr std::size_t distance = ThreadRows<Isa, T>::far_ahead;
  static constexpr std::size_t head_bytes = 16;
  static constexpr std::size_t head = head_bytes / sizeof(T);
  static constexpr std::size_t heads_in_part = Isa::width / head_bytes;
  static constexpr std::size_t parts = lanes / heads_in_part;

  /// The row of a group whose head must be at this place of a part, for `add_down` to order them.
  static constexpr std::size_t row_at(std::size_t part, std::size_t place) {
    return Isa::block == head_bytes ? part + place * parts : part * heads_in_part + place;
  }

  template <std::size_t... Part>
  SATURATE_INLINE static void sum_group(Floats<Isa>& sums, const T* values,
                                        const std::size_t* offsets, const Lengths& lengths,
                                        std::index_sequence<Part...> /*all*/) {
    std::array<Floats<Isa>, parts> all;
    constexpr auto each_value = std::make_index_sequence<per_load<Isa, T>>();
    (load_part<Part>(all[Part], values, offsets, lengths, each_value), ...);
    add_down<Isa>(sums, all);
  }

  /// A vector of heads, with zeros past the end of each row.
  template <std::size_t Part, std::size_t... Value>
  SATURATE_INLINE static void load_part(Floats<Isa>& part, const T* values,
                                        const std::size_t* offsets, const Lengths& lengths,
                                        std::index_sequence<Value...> /*all*/) {
    std::array<const void*, heads_in_part> from;
#pragma GCC unroll 4
    for (std::size_t place = 0; place < heads_in_part; ++place)
      from[place] = values + offsets[row_at(Part, place)];
    Vector<long long, Isa::width> bits;
    Isa::load_each(bits, from);

    // A length that overflows here belongs to a row that is summed again as a whole.
    using Narrow = Vector<std::make_signed_t<BitsOf<T>>, Isa::width>;
    const auto narrow = reinterpret_cast<Narrow>(lengths);
    const Narrow row_length = __builtin_shufflevector(
        narrow, narrow, (row_at(Part, Value / head) * sizeof(int) / sizeof(T))...);
    auto kept = reinterpret_cast<Narrow>(bits);
    Isa::keep_below(kept, Narrow{(Value % head)...}, row_length);
    load_all<Isa, 1>(part, reinterpret_cast<const T*>(&kept));
  }

  const std::size_t* offsets_;
  std::uint64_t with_tails_ = 0;  // a bit for each row
  alignas(cache_line) std::array<float, rows> sums_;
};

/// Sets the sums of the rows from `first` on while few have a tail, and gives the first that it has
/// left before `end`.
template <class Isa, class T>
std::size_t sum_rows_by_heads(ThreadRows<Isa, T>& thread, const Ragged& shape, std::size_t first,
                              std::size_t end) {
  using Heads = RowHeads<Isa, T>;
  constexpr std::size_t longest_mean = 64;
  constexpr std::size_t most_tails = Heads::rows * 3 / 8;
  if (shape.count > longest_mean * shape.rows) return first;
  end = thread.end_for_steps(shape, Heads::step, end);
  if (first + Heads::rows > end) return first;
  first = thread.sum_until_aligned(shape, first, end);
  return Isa::run([&thread, shape, first, end]() SATURATE_INLINE {
    std::size_t row = first;
    for (; row + Heads::rows <= end; row += Heads::rows) {
      if (shape.begin(row + Heads::rows) - shape.begin(row) > std::numeric_limits<int>::max())
        break;
      thread.ahead.reach(thread.values + shape.begin(row));
      Heads heads(thread.values, shape.offsets + row);
      if (heads.tails() > most_tails) break;
      heads.add_tails(thread);
      heads.store(thread.results + row, thread.kind);
    }
    finish_streams();
    return row;
  });
}

}  // namespace saturate::sums
