#pragma once

// The span walk's second launch, for rows that reach from one span into another.

#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>

#include "bench/sums/gpu/chunk.cuh"
#include "common/runtime/cuda/handover.cuh"

namespace saturate::sums::spans {

constexpr unsigned join_threads = 1024;

/// Where the spans lie. The last may be shorter, so that all warps run out of work together.
struct Spans {
  static constexpr unsigned short_in_long = 4;

  [[nodiscard]] __device__ Index begin(unsigned span) const {
    const unsigned long_ones = min(span, long_count);
    return max(first + long_ones * length + (span - long_ones) * (length / short_in_long),
               Index{0});
  }

  /// The one that has the value at `index`.
  [[nodiscard]] __host__ __device__ unsigned at(Index index) const {
    const Index past_long = index - first - long_count * length;
    return static_cast<unsigned>(past_long < 0 ? (index - first) / length
                                               : long_count + past_long / (length / short_in_long));
  }

  Index first;
  Index length;  // of a long one
  Index values;
  unsigned long_count;
  unsigned count;
  std::size_t* first_rows;  // of each span, and the count of rows after the last
  float* leftovers;         // what each span has of the row that does not end in it
};

/// The leftovers since the last span in which a row ended.
struct Carry {
  [[nodiscard]] __device__ Carry operator+(const Carry& later) const {
    return later.has_end ? later : Carry{sum + later.sum, has_end};
  }

  double sum;
  bool has_end;
};

/// Adds to the first row that ends in each span what it has in those before. A thread takes a span.
template <class Shape>
__global__ void __launch_bounds__(join_threads)
    join_spans(Shape shape, Spans spans, float* results) {
  using Reduce = cub::BlockReduce<double, join_threads>;
  using Scan = cub::BlockScan<Carry, join_threads, cub::BLOCK_SCAN_WARP_SCANS>;
  __shared__ typename Reduce::TempStorage reduce_storage;
  __shared__ typename Scan::TempStorage scan_storage;
  const unsigned first = blockIdx.x * join_threads;
  const unsigned span = first + threadIdx.x;
  await_handover();
  const std::size_t row = spans.first_rows[min(span, spans.count)];
  const bool has_end = span < spans.count && spans.first_rows[span + 1] > row;
  Carry carry{span < spans.count ? spans.leftovers[span] : 0, has_end};
  // Only the block's first row can have begun before it.
  const auto row_begin = static_cast<Index>(shape.begin(spans.first_rows[first]));
  const float own_part = has_end ? results[row] : 0;  // early, since it may have left the L2
  if (__syncthreads_or(has_end) == 0) return;

  double before = 0;
#pragma unroll 8
  for (unsigned earlier = spans.at(row_begin) + threadIdx.x; earlier < first;
       earlier += join_threads) {
    before += spans.leftovers[earlier];
  }
  before = Reduce(reduce_storage).Sum(before);
  if (threadIdx.x == 0 && !has_end) carry.sum += before;
  Scan(scan_storage).ExclusiveSum(carry, carry);
  if (has_end) results[row] = own_part + static_cast<float>(threadIdx.x == 0 ? before : carry.sum);
}

template <class Shape>
void start_join(const Gpu& gpu, const Shape& shape, const Spans& spans, float* results) {
  launch_for_handover(gpu, join_spans<Shape>, divide_up(spans.count, join_threads), join_threads,
                      shape, spans, results);
}

}  // namespace saturate::sums::spans
