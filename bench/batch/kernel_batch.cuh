#pragma once

#include <optional>
#include <span>

#include "bench/batch/piece.hpp"
#include "common/runtime/cuda/gpu.cuh"
#include "common/runtime/cuda/long_reads.cuh"

namespace saturate::batch {

/// Copies pieces of any mix of sizes by a kernel, between any memories that the GPU can reach. The
/// kernel reads the list where it lies. Each block takes a few pieces and spreads their vectors
/// evenly over its threads; it cuts a large one into parts, which a second launch copies.
class KernelBatch {
 public:
  /// For batches of up to `most_bytes`. Given a count of multiprocessors, it uses no more.
  KernelBatch(const Gpu& gpu, std::size_t most_bytes, std::optional<unsigned> multiprocessors = {});

  /// The list must be pinned. It returns when the copy is complete.
  void operator()(std::span<const Piece> pieces);

 private:
  void launch(const Piece* list, std::size_t count, std::size_t group, bool of_parts) const;

  const Gpu& gpu_;
  std::size_t bytes_;
  std::optional<unsigned> multiprocessors_;
  LongReads read_;
  std::size_t share_;  // the bytes that a block should take at a time
  std::size_t most_parts_;
  DeviceArray<Piece> parts_;
  DeviceArray<unsigned> part_count_;
  DeviceArray<unsigned> next_part_count_;  // taking turns, they spare each call a memset
  PinnedArray<bool> any_parts_;
};

}  // namespace saturate::batch
