#pragma once

#include <span>
#include <string>
#include <vector>

#include "bench/batch/piece.hpp"
#include "common/runtime/cuda/gpu.cuh"

namespace saturate::batch {

/// cudaMemcpyBatchAsync, which came with CUDA 12.8.
class RuntimeBatch {
 public:
  /// Tells what this machine lacks to call it; empty if nothing.
  [[nodiscard]] static std::string missing();

  RuntimeBatch(const Gpu& gpu, std::span<const Piece> pieces);

  /// It returns when the copy is complete.
  void operator()();

 private:
  const Gpu& gpu_;
  std::vector<void*> to_;
  std::vector<void*> from_;
  std::vector<std::size_t> bytes_;
};

}  // namespace saturate::batch
