#pragma once

// The host's side of the tile walk, which takes no nvcc.

#include <algorithm>
#include <utility>

#include "common/runtime/cuda/mailbox.cuh"
#include "common/runtime/cuda/vectors.cuh"

namespace saturate::reduce::tiles {

// One block to a multiprocessor. More loads in flight spread the reads over more DRAM pages, and
// with smaller tiles the counter holds up its slice of the L2.
constexpr unsigned block_threads = 1024;
constexpr unsigned loads_in_flight = 4;  // for each thread
constexpr unsigned tile_vectors = block_threads * loads_in_flight;

template <class T, class Result>
struct Tiling {
  const T* values;
  Vectors vectors;
  unsigned tiles;
  unsigned blocks;
  unsigned threads;  // of a block: all, or one for each vector
  unsigned* tiles_taken;
  Result* block_results;
};

template <class Rule>
using TilingFor = Tiling<typename Rule::Value, typename Rule::Result>;

/// Reduces anything that the GPU can read, on the stream of `gpu`. A Rule has the types
/// Value and Result, none(), combine(one, other), and launch(gpu, tiling).
template <class Rule>
class Reduction {
 public:
  using Values = std::span<const typename Rule::Value>;
  using Result = typename Rule::Result;

  explicit Reduction(const Gpu& gpu)
      : gpu_(gpu),
        max_blocks_(gpu.multiprocessors()),
        tiles_taken_(device_array<unsigned>(1)),
        block_results_(gpu, max_blocks_) {
    CUDA_CHECK(cudaMemsetAsync(tiles_taken_.get(), 0, sizeof(unsigned), gpu.stream()));
  }

  /// Expects the results of a kernel that does this tiling. The one before must have been taken.
  [[nodiscard]] TilingFor<Rule> open(Values values) {
    const Vectors vectors(values.data(), values.size_bytes());
    const unsigned count = vectors.blocks(tile_vectors);
    blocks_ = std::min(count, max_blocks_);
    const unsigned warps = std::min(vectors.blocks(warp_threads), block_threads / warp_threads);
    return {values.data(),
            vectors,
            count,
            blocks_,
            warps * warp_threads,
            tiles_taken_.get(),
            block_results_.open(blocks_)};
  }

  void start(Values values) { Rule::launch(gpu_, open(values)); }

  /// Waits for the first block's result. False if the stream runs dry without it.
  [[nodiscard]] bool arrives() const { return block_results_.arrives(0); }

  /// Waits for the reduction that was started, if there is one.
  [[nodiscard]] Result take() {
    Result result = Rule::none();
    const unsigned blocks = std::exchange(blocks_, 0);
    for (unsigned block = 0; block < blocks; ++block)
      result = Rule::combine(result, block_results_.receive(block));
    return result;
  }

  [[nodiscard]] Result operator()(Values values) {
    start(values);
    return take();
  }

 private:
  const Gpu& gpu_;
  unsigned max_blocks_;
  unsigned blocks_ = 0;
  DeviceArray<unsigned> tiles_taken_;
  Mailbox<Result> block_results_;
};

}  // namespace saturate::reduce::tiles
