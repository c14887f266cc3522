#pragma once

#include "bench/ragged/gpu/offset_window.cuh"

namespace saturate::ragged {

/// The span walk's cursor for rows that offsets give.
template <class T>
class OffsetCursor {
  // With more for narrow values, whose warps are more, the L1 would lack room for their loads.
  using Window = OffsetWindow<256 * sizeof(T)>;

 public:
  using Shape = sums::Ragged;
  using Shared = typename Window::Shared;

  [[nodiscard]] static std::size_t period(const Shape& /*shape*/) { return 0; }
  [[nodiscard]] __device__ static bool writes_slowly(const Shape& /*shape*/) { return true; }

  __device__ OffsetCursor(const Shape& shape, Shared& shared, sums::Index begin, sums::Index end)
      : window_(shape, shared, begin, end) {}

  [[nodiscard]] __device__ std::size_t row() const { return window_.row(); }
  [[nodiscard]] __device__ bool ends_in(sums::Chunk chunk) { return window_.await(chunk); }

  [[nodiscard]] __device__ unsigned mark(sums::Chunk chunk, sums::RunningSums& scratch) {
    // A byte for each value: lanes that set bits of one word would have to take turns.
    auto* const flags = reinterpret_cast<uint4*>(&scratch);
    flags[lane()] = flags[lane() + warp_threads] = {};
    __syncwarp();
    const auto flag = [flags](unsigned end) {
      if (end > 0) reinterpret_cast<unsigned char*>(flags)[end - 1] = 1;
    };
    marked_ = window_.for_each_end(chunk, flag);
    is_crowded_ = marked_ == Window::most_rows;
    if (is_crowded_) window_.for_each_later_end(chunk, flag);
    __syncwarp();
    const uint4 low = flags[2 * lane()];
    const uint4 high = flags[2 * lane() + 1];
    __syncwarp();
    return bits_of(low) | bits_of(high) << 16;
  }

  __device__ void write(sums::Chunk chunk, sums::RunningSums& running, float* results) {
    write_marked(chunk, running, results);
    while (is_crowded_ && window_.await(chunk)) {
      marked_ = window_.for_each_end(chunk, [](unsigned /*end*/) {});
      write_marked(chunk, running, results);
    }
  }

 private:
  /// Of 16 bytes that are each 0 or 1.
  [[nodiscard]] __device__ static unsigned bits_of(uint4 flags) {
    constexpr unsigned weights = 0x0804'0201;
    return __dp4a(flags.x + (flags.y << 4), weights,
                  __dp4a(flags.z + (flags.w << 4), weights, 0U) << 8);
  }

  __device__ __forceinline__ void write_marked(sums::Chunk chunk, sums::RunningSums& running,
                                               float* results) {
    float* const to = results + row();
#pragma unroll 1
    for (unsigned first = lane(); first < marked_; first += turns * warp_threads) {
      float sums[turns];
#pragma unroll
      for (unsigned turn = 0; turn < turns; ++turn) {
        const unsigned i = first + turn * warp_threads;
        const unsigned end = window_.offset(i + 1, chunk);
        const float sum = running[(end - 1) % sums::chunk_values];
        sums[turn] = window_.offset(i, chunk) == end ? 0 : sum;
      }
#pragma unroll
      for (unsigned turn = 0; turn < turns; ++turn) {
        const unsigned i = first + turn * warp_threads;
        if (i < marked_) to[i] = sums[turn];
      }
    }
    window_.pass(marked_);
  }

  Window window_;
  unsigned marked_ = 0;      // the rows of the window that end in the chunk
  bool is_crowded_ = false;  // more may end there
};

}  // namespace saturate::ragged
