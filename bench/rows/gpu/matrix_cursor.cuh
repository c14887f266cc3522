#pragma once

#include "bench/sums/gpu/chunk.cuh"
#include "bench/sums/shapes.hpp"

namespace saturate::rows {

/// The span walk's cursor for rows of one length.
class MatrixCursor {
 public:
  using Shape = sums::Matrix;
  struct Shared {};

  [[nodiscard]] static std::size_t period(const Shape& shape) { return shape.length; }
  [[nodiscard]] __device__ static bool writes_slowly(const Shape& shape) {
    return shape.length >= 64;
  }

  __device__ MatrixCursor(const Shape& shape, Shared& /*shared*/, sums::Index begin,
                          sums::Index /*end*/)
      : row_(static_cast<std::size_t>(begin) / shape.length),
        length_(shape.length),
        step_(static_cast<unsigned>(min(shape.length, std::size_t{2 * sums::chunk_values}))),
        reciprocal_(((1U << reciprocal_bits) + step_ - 1) / step_),
        end_(static_cast<sums::Index>(shape.begin(row_ + 1))) {
    for (unsigned bits = step_; bits < sums::lane_values; bits *= 2)
      every_end_ |= every_end_ << bits;
  }

  [[nodiscard]] __device__ std::size_t row() const { return row_; }
  [[nodiscard]] __device__ bool ends_in(sums::Chunk chunk) const { return end_ <= chunk.end(); }

  [[nodiscard]] __device__ unsigned mark(sums::Chunk chunk, sums::RunningSums& /*scratch*/) const {
    const unsigned first = last_value(chunk.base);
    const unsigned start = lane() * sums::lane_values;
    const unsigned next = first + (start <= first ? 0 : ends_before(start, first) * step_) - start;
    return next < sums::lane_values ? every_end_ << next : 0;
  }

  __device__ void write(sums::Chunk chunk, sums::RunningSums& running, float* results) {
    const unsigned first = last_value(chunk.base);
    const unsigned count = ends_before(chunk.count, first);
    float* const to = results + row_;
#pragma unroll 1
    for (unsigned i = lane(); i < count; i += 2 * warp_threads) {
      const unsigned other = i + warp_threads;
      to[i] = running[first + i * step_];
      if (other < count) to[other] = running[first + other * step_];
    }
    row_ += count;
    end_ += static_cast<sums::Index>(count * length_);
  }

 private:
  // Enough to divide any place in a chunk by any step exactly.
  static constexpr unsigned reciprocal_bits = 21;

  /// The rows whose last value is from `first` up to `place`, which is later.
  [[nodiscard]] __device__ unsigned ends_before(unsigned place, unsigned first) const {
    return ((place - 1 - first) * reciprocal_ >> reciprocal_bits) + 1;
  }

  /// Of the current row, within the chunk.
  [[nodiscard]] __device__ unsigned last_value(sums::Index base) const {
    return static_cast<unsigned>(end_ - base) - 1;
  }

  std::size_t row_;
  std::size_t length_;
  unsigned step_;  // the length, as far as a chunk can tell
  unsigned reciprocal_;
  sums::Index end_;  // of the current row
  unsigned every_end_ = 1;
};

}  // namespace saturate::rows
