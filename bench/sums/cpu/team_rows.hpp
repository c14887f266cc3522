#pragma once

// Our best row sums on the CPU, of a matrix or ragged. The threads share out the values, not the
// rows, so that a few long rows keep them all busy.

#include <algorithm>
#include <utility>
#include <vector>

#include "bench/sums/cpu/row_heads.hpp"
#include "bench/sums/cpu/row_streams.hpp"
#include "common/runtime/cpu/team.hpp"

namespace saturate::sums {

template <class Isa, class T, class Shape>
class TeamRows {
 public:
  TeamRows(Team& team, const Shape& shape)
      : team_(team), shape_(shape), parts_(team.cpus().size()) {}

  void operator()(const T* values, float* sums) {
    const std::size_t bytes = shape_.values() * sizeof(T);
    const std::size_t all_bytes = bytes + shape_.rows * sizeof(float);
    const Store kind = team_.keeps_in_cache(all_bytes) ? Store::cached : Store::non_temporal;
    const bool prefetch = wants_lookahead(team_, all_bytes);
    const bool in_streams = wants_streams(team_, all_bytes);
    const auto sum_piece = [=, this](int member, Range piece) {
      const Range indices{piece.begin / sizeof(T), piece.end / sizeof(T)};
      if (indices.begin == indices.end) return;
      ThreadRows<Isa, T> thread{
          values, shape_.values(), sums,
          kind,   in_streams,      prefetch ? Lookahead(values + indices.begin) : Lookahead()};
      sum_within(thread, indices, parts_[static_cast<std::size_t>(member)].value);
    };
    all_bytes < least_to_share ? sum_piece(0, {0, bytes}) : team_.for_each_piece(bytes, sum_piece);
    join_parts(sums);
  }

 private:
  /// Of a row that lies in several pieces.
  struct Part {
    std::size_t begin;
    std::size_t row;
    double sum;
  };

  /// An empty row belongs to the piece of the value before it.
  void sum_within(ThreadRows<Isa, T>& thread, Range indices, std::vector<Part>& parts) const {
    const auto add_part = [&](std::size_t row) {
      const std::size_t begin = std::max(indices.begin, shape_.begin(row));
      parts.push_back(
          {begin, row, thread.sum(begin, std::min(indices.end, shape_.begin(row + 1)))});
    };
    std::size_t first = indices.begin == 0 ? 0 : shape_.row_of(indices.begin);
    const std::size_t end = shape_.row_of(indices.end);
    if (shape_.begin(first) < indices.begin) add_part(first++);
    if constexpr (std::is_same_v<Shape, Ragged>)
      first = sum_rows_by_heads(thread, shape_, first, end);
    if (thread.in_streams) first = sum_rows_in_streams(thread, shape_, first, end);
    sum_rows(thread, shape_, first, end);
    if (first <= end && shape_.begin(end) < indices.end) add_part(end);
  }

  /// In the order of the values, so that the sums do not depend on which thread took what.
  void join_parts(float* sums) {
    std::vector<Part>& all = parts_.front().value;
    for (std::size_t member = 1; member < parts_.size(); ++member) {
      std::vector<Part>& own = parts_[member].value;
      all.insert(all.end(), own.begin(), own.end());
      own.clear();
    }
    std::ranges::sort(all, {}, &Part::begin);
    double sum = 0;
    for (auto part = all.begin(); part != all.end(); ++part) {
      sum += part->sum;
      if (part + 1 == all.end() || part[1].row != part->row)
        sums[part->row] = static_cast<float>(std::exchange(sum, 0));
    }
    all.clear();
  }

  Team& team_;
  Shape shape_;
  std::vector<Padded<std::vector<Part>>> parts_;
};

}  // namespace saturate::sums
