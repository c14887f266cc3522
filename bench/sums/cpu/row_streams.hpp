#pragma once

// Row sums on a core that needs several streams to get its bandwidth. Each stream has far-apart
// rows of its own, and they take turns at a short step, which never passes the end of a row.

#include <algorithm>
#include <array>

#include "bench/sums/cpu/thread_rows.hpp"

namespace saturate::sums {

template <class Isa, class T, class Shape>
class RowStream {
 public:
  static constexpr std::size_t loads = 4;
  /// It reads up to this many values past its last row.
  static constexpr std::size_t step = loads * per_load<Isa, T>;

  RowStream() = default;
  SATURATE_INLINE RowStream(const T* values, const Shape& shape, std::size_t first, std::size_t end)
      : next_(values + shape.begin(first)), left_(length(shape, first)), row_(first), end_(end) {}

  /// False if it had no row left.
  SATURATE_INLINE bool advance(ThreadRows<Isa, T>& thread, const Shape& shape) {
    if (row_ == end_) return false;
    // From further ahead, prefetches would keep the hardware's own from starting.
    prefetch_after<step * sizeof(T)>(next_, 512);
    Floats<Isa> more;
    if (left_ <= step) {
      load_first<Isa, loads>(more, next_, left_);
      finish_row(thread, shape, reduce::sum_of_lanes<float, Isa::width>(sum_ + more));
    } else if (left_ * sizeof(T) < least_for_streams) {
      load_all<Isa, loads>(more, next_);
      sum_ += more;
      next_ += step;
      left_ -= step;
    } else {
      const double sum = thread.sum(shape.begin(row_), shape.begin(row_ + 1));
      finish_row(thread, shape, static_cast<float>(sum));
    }
    return true;
  }

 private:
  SATURATE_INLINE static std::size_t length(const Shape& shape, std::size_t row) {
    return shape.begin(row + 1) - shape.begin(row);
  }

  SATURATE_INLINE void finish_row(ThreadRows<Isa, T>& thread, const Shape& shape, float sum) {
    thread.results[row_++] = sum;
    sum_ = Floats<Isa>{};
    next_ += left_;
    left_ = length(shape, row_);
  }

  Floats<Isa> sum_{};
  const T* next_ = nullptr;
  std::size_t left_ = 0;  // values of the row
  std::size_t row_ = 0;
  std::size_t end_ = 0;
};

/// Sets the sums of the rows from `first` on, and gives the first that it has left before `end`.
template <class Isa, class T, class Shape>
std::size_t sum_rows_in_streams(ThreadRows<Isa, T>& thread, const Shape& given, std::size_t first,
                                std::size_t end) {
  using Stream = RowStream<Isa, T, Shape>;
  // Shorter rows cost less a group at a time, the more so if their ends cannot be predicted.
  constexpr std::size_t least_mean = (std::is_same_v<Shape, Ragged> ? 2 : 1) * Stream::step;
  if (given.values() < least_mean * given.rows) return first;
  end = thread.end_for_steps(given, Stream::step, end);
  if (end <= first) return first;

  std::array<std::size_t, far_walk.streams + 1> firsts{first};
  const std::size_t share = (given.begin(end) - given.begin(first)) / far_walk.streams;
  for (std::size_t i = 1; i < far_walk.streams; ++i)
    firsts[i] = std::min(end, given.row_of(given.begin(first) + i * share));
  firsts.back() = end;
  Isa::run([&]() SATURATE_INLINE {
    const Shape shape = given;  // which no store can change
    std::array<Stream, far_walk.streams> streams;
    for (std::size_t i = 0; i < streams.size(); ++i)
      streams[i] = Stream(thread.values, shape, firsts[i], firsts[i + 1]);
    for (bool any = true; any;) {
      any = false;
#pragma GCC unroll 8
      for (Stream& stream : streams) any |= stream.advance(thread, shape);
    }
  });
  return end;
}

}  // namespace saturate::sums
