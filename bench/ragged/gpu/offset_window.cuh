#pragma once

#include <cuda_pipeline.h>

#include "bench/sums/gpu/chunk.cuh"
#include "bench/sums/shapes.hpp"

namespace saturate::ragged {

/// The rows that a lane takes at a time, so that their loads from shared memory overlap.
constexpr unsigned turns = 2;

/// The rows that end in a warp's span, with the offsets of the next ones in a ring in shared
/// memory. Within a span, their low halves are enough. Unless rows are very short, all fit at once.
template <unsigned Room>
class OffsetWindow {
  using Index = sums::Index;

 public:
  static constexpr unsigned most_rows = Room - 1;

  struct Shared {
    unsigned offsets[Room];
  };

  __device__ OffsetWindow(const sums::Ragged& shape, Shared& shared, Index begin, Index end)
      : offsets_(reinterpret_cast<const Index*>(shape.offsets)), ring_(shared.offsets) {
    // Two searches at once, in which each lane tries a place.
    for (std::size_t count = shape.rows; count > 0;) {
      const std::size_t step = count / warp_threads + 1;
      const auto tried = [&](std::size_t low) {
        return __ldg(offsets_ + min(low + (lane() + 1) * step, shape.rows));
      };
      const Index for_row = tried(row_);
      const Index for_end = tried(end_row_);
      row_ += step * __popc(__ballot_sync(all_lanes, begin > 0 && for_row <= begin));
      end_row_ += step * __popc(__ballot_sync(all_lanes, for_end <= end));
      count = step - 1;
    }
    end_row_ = min(end_row_, shape.rows);
    // The first row may have begun a multiple of 2^32 before its end.
    if (lane() == 0) slot(0) = static_cast<unsigned>(begin);
    ask();
  }
  __device__ ~OffsetWindow() { __pipeline_wait_prior(0); }

  /// The current one, from which the others are counted.
  [[nodiscard]] __device__ std::size_t row() const { return row_; }

  /// Where row `i` begins, from the chunk's start. It reads no slot that a copy may be writing.
  [[nodiscard]] __device__ unsigned offset(unsigned i, sums::Chunk chunk) const {
    return slot(min(i, held_)) - static_cast<unsigned>(chunk.base);
  }

  /// Waits for the offsets that the chunk needs, and tells whether a row ends there.
  [[nodiscard]] __device__ bool await(sums::Chunk chunk) {
    if (held_ < asked_ && (held_ == 0 || offset(held_, chunk) <= chunk.count)) {
      __pipeline_wait_prior(0);
      __syncwarp();
      held_ = asked_;
    }
    return held_ > 0 && offset(1, chunk) <= chunk.count;
  }

  /// Has a lane visit each end in the chunk that it holds, and counts them.
  template <class Visit>
  __device__ __forceinline__ unsigned for_each_end(sums::Chunk chunk, Visit visit) const {
    unsigned count = 0;
    for (unsigned found = turns * warp_threads; found == turns * warp_threads; count += found) {
      unsigned ends[turns];
#pragma unroll
      for (unsigned turn = 0; turn < turns; ++turn)
        ends[turn] = offset(count + turn * warp_threads + lane() + 1, chunk);
      found = 0;
#pragma unroll
      for (unsigned turn = 0; turn < turns; ++turn) {
        const bool inside =
            count + turn * warp_threads + lane() < held_ && ends[turn] <= chunk.count;
        if (inside) visit(ends[turn]);
        found += __popc(__ballot_sync(all_lanes, inside));
      }
    }
    return count;
  }

  /// Has a lane visit each end in the chunk that a full ring has no room for.
  template <class Visit>
  __device__ void for_each_later_end(sums::Chunk chunk, Visit visit) const {
    constexpr unsigned at_once = 4;
    unsigned end = 0;
    for (std::size_t next = row_ + Room + lane(); end <= chunk.count;
         next += at_once * warp_threads) {
      unsigned ends[at_once];
#pragma unroll
      for (unsigned turn = 0; turn < at_once; ++turn) {
        const std::size_t later = next + turn * warp_threads;
        ends[turn] =
            later <= end_row_ ? static_cast<unsigned>(__ldg(offsets_ + later) - chunk.base) : ~0U;
      }
#pragma unroll
      for (unsigned turn = 0; turn < at_once; ++turn) {
        if ((end = ends[turn]) <= chunk.count) visit(end);
      }
    }
  }

  __device__ void pass(unsigned rows) {
    row_ += rows;
    held_ -= rows;
    asked_ -= rows;
    if (row_ + asked_ < end_row_) ask();
  }

 private:
  [[nodiscard]] __device__ unsigned& slot(unsigned i) const {
    return ring_[(static_cast<unsigned>(row_) + i) % Room];
  }

  /// Starts to fill the ring.
  __device__ void ask() {
    __syncwarp();
    const auto wanted = static_cast<unsigned>(min(end_row_ - row_, std::size_t{most_rows}));
    const Index* const from = offsets_ + row_;
#pragma unroll 2
    for (unsigned i = asked_ + 1 + lane(); i <= wanted; i += warp_threads)
      __pipeline_memcpy_async(&slot(i), from + i, sizeof(unsigned));
    __pipeline_commit();
    asked_ = wanted;
  }

  const Index* offsets_;
  unsigned* ring_;
  std::size_t row_ = 0;
  std::size_t end_row_ = 0;  // the first that ends after the span
  unsigned asked_ = 0;       // rows whose ends are in the ring or on their way
  unsigned held_ = 0;        // those that have arrived
};

}  // namespace saturate::ragged
