#pragma once

#include "bench/memcpy/route.hpp"
#include "common/runtime/cuda/gpu.cuh"
#include "common/runtime/cuda/long_reads.cuh"
#include "common/runtime/cuda/unaligned.cuh"

namespace saturate::copy {

/// A copy in 16-byte accesses, between any memories that the GPU can reach. A misaligned source is
/// read as aligned vectors and shifted into place.
class VectorCopy {
 public:
  // Shifted loads reach up to a vector before and after their own, which must be in the source.
  VectorCopy(Target to, Source from, LongReads read = {})
      : read_(read),
        to_(to.data()),
        from_(from.data()),
        shift_(static_cast<unsigned>(
            (bytes_to_alignment(to_, vector_bytes) - bytes_to_alignment(from_, vector_bytes)) %
            vector_bytes)),
        vectors_(to_, to.size(), shift_ == 0 ? 0 : vector_bytes) {}

  [[nodiscard]] unsigned blocks(unsigned block_threads) const {
    return vectors_.blocks(block_threads);
  }

  /// Copies vector `index`, if there is one. The first block also copies the edges.
  __device__ void operator()(std::size_t index) const {
    if (index < vectors_.count)
      __stcs(reinterpret_cast<uint4*>(to_ + vectors_.head) + index, load(index));
    vectors_.for_each_edge<std::byte>(
        [&](std::size_t position) { to_[position] = from_[position]; });
  }

 private:
  [[nodiscard]] __device__ uint4 load(std::size_t index) const {
    const auto* const aligned =
        reinterpret_cast<const uint4*>(from_ + vectors_.head - shift_) + index;
    const uint4 low = read_(aligned);
    return shift_ == 0 ? low : shifted(low, read_(aligned + 1), shift_);
  }

  LongReads read_;
  std::byte* to_;
  const std::byte* from_;
  unsigned shift_;  // of the source against the target's vectors, in bytes
  Vectors vectors_;
};

/// Our best copy: one vector to a thread, in small blocks. It returns when the copy is complete.
void kernel_copy(Gpu& gpu, Target to, Source from, LongReads read);

}  // namespace saturate::copy
