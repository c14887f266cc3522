#pragma once

// Our best row sums on the GPU, at one cost whatever the rows' lengths. Each warp walks a
// span of the values in chunks. It makes running sums that start again after each row's end, so a
// row's sum is the running sum at its last value. Unless all spans hold whole rows, a second launch
// adds what a row had in earlier ones. All additions are in a fixed order.
//
// A Cursor is a warp's place among the rows. It is made of the shape, its Shared memory and the
// span's begin and end, and has:
//   period(shape)           a count of values after each multiple of which a row ends, or 0
//   writes_slowly(shape)    whether a line of sums may take many chunks to fill
//   row()                   the first that has not ended
//   ends_in(chunk)          whether that one ends there
//   mark(chunk, scratch)    a bit for each of the lane's values there that ends a row
//   write(chunk, sums, to)  stores the sums of the rows that were marked, and moves on past them

#include <algorithm>

#include "bench/sums/gpu/chunk.cuh"
#include "bench/sums/gpu/span_join.cuh"
#include "common/runtime/cuda/gpu.cuh"

namespace saturate::sums {
namespace spans {

constexpr unsigned block_warps = 4;

/// With more, the registers would spill.
template <class T>
constexpr unsigned resident_blocks = sizeof(T) == 4 ? 5 : 7;

/// A chunk's vectors, each lane's a warp apart. It reads whole vectors, and so up to 15 bytes to
/// either side of the values.
template <class T>
struct Loads {
  static constexpr unsigned per_vector = Unpacked<T>::count;
  static constexpr unsigned count = lane_values / per_vector;

  /// The values of the chunk from `begin` to `end`. What it reads past those is after the last row.
  __device__ __forceinline__ void load(const uint4* from, int begin, int end) {
    if (begin == 0 && end >= static_cast<int>(chunk_values)) {
#pragma unroll
      for (unsigned i = 0; i < count; ++i) vectors[i] = read(from + i * warp_threads);
    } else if (end > 0) {
#pragma unroll
      for (unsigned i = 0; i < count; ++i) {
        const auto first = static_cast<int>((lane() + i * warp_threads) * per_vector);
        const bool has_values = first + static_cast<int>(per_vector) > begin && first < end;
        vectors[i] = has_values ? read(from + i * warp_threads) : uint4{};
      }
    }
  }

  /// Puts them in order, so that each lane can take its neighbouring values.
  __device__ __forceinline__ void deal(RunningSums& sums) const {
#pragma unroll
    for (unsigned i = 0; i < count; ++i) sums.vector(lane() + i * warp_threads) = vectors[i];
  }

  __device__ void clear_before(unsigned begin) {
    Unpacked<T> first(vectors[0]);
#pragma unroll
    for (unsigned i = 0; i < per_vector; ++i) {
      if (lane() * per_vector + i < begin) first.values[i] = T{};
    }
    memcpy(vectors, first.values, vector_bytes);
  }

  [[nodiscard]] __device__ __forceinline__ float sum() const {
    float total = 0;
#pragma unroll
    for (const uint4& vector : vectors) {
      float vector_sum = float_in<T>(vector, 0);
      for (unsigned i = 1; i < per_vector; ++i) vector_sum += float_in<T>(vector, i);
      total += vector_sum;
    }
    return total;
  }

  [[nodiscard]] __device__ __forceinline__ uint4 read(const uint4* vector) const {
    return leave_first ? __ldcs(vector) : __ldcg(vector);
  }

  bool leave_first;  // the L2, so that a line of sums is whole before it goes to memory
  uint4 vectors[count];
};

[[nodiscard]] __device__ inline float warp_sum(float value) {
  for (unsigned distance = warp_threads / 2; distance > 0; distance /= 2)
    value += __shfl_xor_sync(all_lanes, value, distance);
  return value;
}

/// Replaces the lane's values in `sums` by their running sums, wherever a row ends. Gives the sum
/// since the last end.
template <class T>
__device__ __forceinline__ float run_along_lane(RunningSums& sums, unsigned ends) {
  constexpr unsigned count = Loads<T>::count;
  constexpr unsigned per_vector = Loads<T>::per_vector;
  uint4* const own = sums.of_lanes[lane()];
  // Narrow values must all be out of the way before floats replace them.
  constexpr bool at_once = sizeof(T) < sizeof(float);
  uint4 narrow[count];
#pragma unroll
  for (unsigned i = 0; at_once && i < count; ++i) narrow[i] = (&sums.vector(lane() * count))[i];
  if (at_once) __syncwarp();
  float run = 0;
#pragma unroll
  for (unsigned quad = 0; quad < lane_values / 4; ++quad) {
    const uint4 vector = at_once ? narrow[4 * quad / per_vector] : own[quad];
    float four[4];
#pragma unroll
    for (unsigned i = 0; i < 4; ++i) {
      four[i] = run + float_in<T>(vector, (4 * quad + i) % per_vector);
      run = (ends >> (4 * quad + i) & 1) != 0 ? 0 : four[i];
    }
    uint4 bits;
    memcpy(&bits, four, vector_bytes);
    if ((ends >> 4 * quad & 15) != 0) own[quad] = bits;
  }
  return run;
}

/// Adds to each lane's first row what it has in the lanes before, and `carry` before those. Gives
/// the sum since the chunk's last end.
__device__ __forceinline__ float run_across_lanes(RunningSums& sums, unsigned ends, float run,
                                                  float carry) {
  const unsigned with_ends = __ballot_sync(all_lanes, ends != 0);
  const unsigned since_end = lane() - max(31 - __clz(with_ends & (all_lanes >> (31 - lane()))), 0);
  if (lane() == 0 && ends == 0) run += carry;
#pragma unroll
  for (unsigned distance = 1; distance < warp_threads; distance *= 2) {
    const float earlier = __shfl_up_sync(all_lanes, run, distance);
    if (distance <= since_end) run += earlier;
  }
  const float before = __shfl_up_sync(all_lanes, run, 1);
  if (ends != 0) sums[lane() * lane_values + __ffs(ends) - 1] += lane() == 0 ? carry : before;
  return __shfl_sync(all_lanes, run, warp_threads - 1);
}

template <class T, class Cursor>
__global__ void __launch_bounds__(block_warps* warp_threads, resident_blocks<T>)
    sum_spans(const T* values, typename Cursor::Shape shape, Spans spans, float* results) {
  __shared__ RunningSums all_sums[block_warps];
  __shared__ typename Cursor::Shared shared[block_warps];
  // The shuffle tells the compiler that all lanes agree, which spares it much bookkeeping.
  const unsigned warp = __shfl_sync(all_lanes, threadIdx.x / warp_threads, 0);
  const unsigned span = blockIdx.x * block_warps + warp;
  offer_handover();
  if (span >= spans.count) return;
  const Index begin = spans.begin(span);
  const Index end = min(spans.values, spans.begin(span + 1));
  const auto lead = static_cast<int>(misalignment(values + begin, Vectors::alignment) / sizeof(T));
  int left = lead + static_cast<int>(end - begin);
  const auto* from = reinterpret_cast<const uint4*>(values + begin - lead) + lane();
  RunningSums& sums = all_sums[warp];

  Loads<T> next;
  next.leave_first = Cursor::writes_slowly(shape);
  next.load(from, lead, left);
  Cursor cursor(shape, shared[warp], begin, end);
  if (lane() == 0) spans.first_rows[span] = cursor.row();
  if (lead > 0) next.clear_before(lead);
  float carry = 0;  // of the row that has not ended: in the first lane, or spread over all
  bool spread = false;
  for (Index base = begin - lead; left > 0; base += chunk_values) {
    const Chunk chunk{base, min(static_cast<unsigned>(left), chunk_values)};
    from += next.count * warp_threads;
    left -= static_cast<int>(chunk_values);
    if (!cursor.ends_in(chunk)) {
      carry += next.sum();
      spread = true;
      next.load(from, 0, left);
      continue;
    }
    const unsigned ends = cursor.mark(chunk, sums);
    next.deal(sums);
    next.load(from, 0, left);
    __syncwarp();
    const float run = run_along_lane<T>(sums, ends);
    const float rest = run_across_lanes(sums, ends, run, spread ? warp_sum(carry) : carry);
    spread = false;
    carry = lane() == 0 ? rest : 0;
    __syncwarp();
    cursor.write(chunk, sums, results);
    __syncwarp();
  }
  carry = warp_sum(carry);
  if (lane() != 0) return;
  spans.leftovers[span] = carry;
  if (span + 1 == spans.count) spans.first_rows[span + 1] = cursor.row();
}

}  // namespace spans

template <class T, class Cursor>
class SpanSums {
 public:
  using Shape = typename Cursor::Shape;

  SpanSums(const Gpu& gpu, const Shape& shape)
      : gpu_(gpu),
        shape_(shape),
        whole_rows_(Cursor::period(shape) > 0 && Cursor::period(shape) <= longest_span),
        length_(span_length()),
        shortened_(whole_rows_ || shape.values() < warps() * longest_span ? 0 : warps() / 2),
        first_rows_(device_array<std::size_t>(most_spans() + 1)),
        leftovers_(device_array<float>(most_spans())) {}

  /// It returns when the sums are in memory.
  void operator()(const T* values, float* sums) const {
    using namespace spans;
    // Spans that need not start with a row start on a line.
    const std::size_t lead = whole_rows_ ? 0 : misalignment(values, Vectors::alignment) / sizeof(T);
    Spans all{-static_cast<Index>(lead),
              static_cast<Index>(length_),
              static_cast<Index>(shape_.values()),
              static_cast<unsigned>(divide_up(lead + shape_.values(), length_) - shortened_),
              0,
              first_rows_.get(),
              leftovers_.get()};
    all.count = all.at(all.values - 1) + 1;
    sum_spans<T, Cursor>
        <<<divide_up(all.count, block_warps), block_warps * warp_threads, 0, gpu_.stream()>>>(
            values, shape_, all, sums);
    if (all.count > 1 && !whole_rows_) start_join(gpu_, shape_, all, sums);
    gpu_.wait();
  }

 private:
  static constexpr std::size_t longest_span = 32 * KiB / sizeof(T);

  /// That the GPU runs at once.
  [[nodiscard]] std::size_t warps() const {
    return gpu_.multiprocessors() * spans::resident_blocks<T> * spans::block_warps;
  }

  [[nodiscard]] std::size_t most_spans() const {
    return shape_.values() / length_ + 2 + shortened_ * spans::Spans::short_in_long;
  }

  /// Short enough to give every warp one, and for all to read a compact window of memory.
  [[nodiscard]] std::size_t span_length() const {
    const std::size_t share = round_up(divide_up(shape_.values(), warps()), chunk_values);
    if (!whole_rows_) return std::min(share, longest_span);
    const std::size_t period = Cursor::period(shape_);
    // The sums of short rows must be written within a compact window too.
    const std::size_t longest = std::clamp(256 * period, longest_span / 4, longest_span);
    // What a span's first line has before it takes up room too.
    const std::size_t rows = (std::min(share, longest) - Vectors::alignment / sizeof(T)) / period;
    // Sums that start on a line are stored faster.
    return period * (rows >= 64 ? rows / 32 * 32 : std::max<std::size_t>(rows, 1));
  }

  const Gpu& gpu_;
  Shape shape_;
  bool whole_rows_;
  std::size_t length_;
  std::size_t shortened_;  // the long spans at the end that are cut into short ones
  DeviceArray<std::size_t> first_rows_;
  DeviceArray<float> leftovers_;
};

}  // namespace saturate::sums
