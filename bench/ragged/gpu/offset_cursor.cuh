#pragma once

#include <cuda_pipeline.h>

#include "bench/sums/gpu/chunk.cuh"
#include "bench/sums/shapes.hpp"

namespace saturate::ragged {

/// The span walk's cursor for rows that offsets give. Loads return in order, so an offset that was
/// asked for after the next chunk's values would wait for them. That chunk's offsets therefore
/// travel with its values, into a window in shared memory.
class OffsetCursor {
  using Index = sums::Index;
  static constexpr unsigned window_room = 321;
  static constexpr unsigned short no_value = sums::chunk_values;

 public:
  using Shape = sums::Ragged;
  struct Shared {
    unsigned ends[warp_threads];
    Index window[window_room];
    unsigned short lasts[window_room];  // in the chunk, of the first rows that end there
  };

  [[nodiscard]] static std::size_t period(const Shape& /*shape*/) { return 0; }

  __device__ OffsetCursor(const Shape& shape, Shared& shared, Index begin)
      : offsets_(reinterpret_cast<const Index*>(shape.offsets)),
        rows_(shape.rows),
        shared_(shared) {
    row = begin == 0 ? 0 : row_of(begin);
    const float usual =
        static_cast<float>(rows_) / static_cast<float>(shape.count) * sums::chunk_values;
    fetch(row, static_cast<unsigned>(min(usual, float{window_room})));
  }
  __device__ ~OffsetCursor() { __pipeline_wait_prior(0); }

  [[nodiscard]] __device__ bool ends_in(sums::Chunk chunk) const {
    await_window();
    return shared_.window[1] <= chunk.end();
  }

  [[nodiscard]] __device__ unsigned mark(sums::Chunk chunk) {
    shared_.ends[sums::lane()] = 0;
    __syncwarp();
    marked_ = noted_ = mark_window(chunk, true);
    // Many short rows may take several windows.
    for (unsigned found = noted_; found + 1 == held_ && row + marked_ < rows_; marked_ += found) {
      fetch(row + marked_, window_room);
      await_window();
      found = mark_window(chunk, false);
    }
    fetch(row + marked_, static_cast<unsigned>(min(marked_, std::size_t{window_room})));
    return shared_.ends[sums::lane()];
  }

  __device__ void write(sums::Chunk chunk, sums::RunningSums& running, float* results) {
    const auto sum = [&](unsigned last) { return last == no_value ? 0 : running[last]; };
#pragma unroll 2
    for (unsigned i = sums::lane(); i < noted_; i += warp_threads)
      results[row + i] = sum(shared_.lasts[i]);
#pragma unroll 4
    for (std::size_t far = row + noted_ + sums::lane(); far < row + marked_; far += warp_threads)
      results[far] = sum(last_of(__ldg(offsets_ + far), __ldg(offsets_ + far + 1), chunk.base));
    row += marked_;
  }

  std::size_t row;

 private:
  /// Where in the chunk a row's last value is.
  [[nodiscard]] __device__ static unsigned last_of(Index begin, Index end, Index base) {
    return begin == end ? no_value : static_cast<unsigned>(end - base) - 1;
  }

  /// Marks the window's rows that end in the chunk, and counts them.
  __device__ unsigned mark_window(sums::Chunk chunk, bool notes) {
    unsigned count = 0;
    for (unsigned found = warp_threads; found == warp_threads; count += found) {
      const unsigned i = count + sums::lane();
      const bool inside = i + 1 < held_ && shared_.window[i + 1] <= chunk.end();
      if (inside) {
        const unsigned last = last_of(shared_.window[i], shared_.window[i + 1], chunk.base);
        if (notes) shared_.lasts[i] = static_cast<unsigned short>(last);
        if (last != no_value)
          atomicOr(shared_.ends + last / sums::lane_values, 1U << last % sums::lane_values);
      }
      found = __popc(__ballot_sync(sums::all_lanes, inside));
    }
    __syncwarp();
    return count;
  }

  __device__ static void await_window() {
    __pipeline_wait_prior(0);
    __syncwarp();
  }

  /// A search in which each lane tries a place.
  [[nodiscard]] __device__ std::size_t row_of(Index index) const {
    std::size_t low = 0;
    for (std::size_t count = rows_; count > 0;) {
      const std::size_t step = count / warp_threads + 1;
      const std::size_t tried = min(low + (sums::lane() + 1) * step, rows_);
      low += step * __popc(__ballot_sync(sums::all_lanes, __ldg(offsets_ + tried) <= index));
      count = step - 1;
    }
    return low;
  }

  /// Starts to fill the window, with somewhat more offsets than are expected.
  __device__ void fetch(std::size_t first, unsigned expected) {
    const unsigned wanted = min(window_room, expected + expected / 4 + warp_threads + 1);
    held_ = static_cast<unsigned>(min(std::size_t{wanted}, rows_ + 1 - first));
#pragma unroll 1
    for (unsigned i = sums::lane(); i < held_; i += warp_threads)
      __pipeline_memcpy_async(&shared_.window[i], offsets_ + first + i, sizeof(Index));
    __pipeline_commit();
  }

  const Index* offsets_;
  std::size_t rows_;
  Shared& shared_;
  std::size_t marked_ = 0;  // the rows that end in the chunk
  unsigned noted_ = 0;      // those of them that are in `lasts`
  unsigned held_ = 0;       // the offsets in the window
};

}  // namespace saturate::ragged
