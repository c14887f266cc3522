// A cudaMemcpyAsync for each piece.

#include "bench/batch/family.cuh"

namespace saturate::batch {
namespace {

std::function<void()> prepare(const Batch& batch) {
  return [batch] {
    for (const Piece& piece : batch.pieces) batch.gpu.start_copy(piece.to, piece.from, piece.bytes);
    batch.gpu.wait();
  };
}

const Everywhere registration({.name = "loop", .role = Role::library}, prepare);

}  // namespace
}  // namespace saturate::batch
