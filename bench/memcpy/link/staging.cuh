#pragma once

#include <algorithm>
#include <bit>
#include <functional>
#include <vector>

#include "bench/memcpy/link/pipeline.hpp"
#include "common/runtime/cuda/event.cuh"
#include "common/runtime/cuda/link.cuh"

namespace saturate::copy {

/// A transfer through a ring of pinned slots: many threads fill or empty some, while the copy
/// engine moves the others. One stream carries all. With several they would finish together, and
/// then all wait.
class Staging final : public Movers {
 public:
  // More than the cores' own caches hold: the engine is slow to write lines that are still there.
  static constexpr std::size_t ring_bytes = 48 * MiB;

  /// Copies between a piece of the data on the host and its place in the ring.
  using HostCopy = std::function<void(Range piece, Target in_ring)>;

  Staging(Link& link, Direction direction, std::size_t bytes)
      : team_(link.team()),
        gpu_(link.gpu()),
        direction_(direction),
        bytes_(bytes),
        ring_(ring_for(bytes, team_.size())),
        slots_(link.allocate(ring_.slots * ring_.chunk, 0)),
        moved_(ring_.slots) {}

  void operator()(std::byte* on_gpu, HostCopy host_copy) {
    on_gpu_ = on_gpu;
    host_copy_ = std::move(host_copy);
    run_pipeline(team_, direction_, bytes_, ring_, *this);
  }

 private:
  static Ring ring_for(std::size_t bytes, int threads) {
    const std::size_t chunk = std::clamp(std::bit_floor(bytes / 16), 512 * KiB, 8 * MiB);
    const std::size_t share =
        std::bit_floor(std::min(bytes, chunk) / static_cast<std::size_t>(threads));
    return {.slots = std::min(ring_bytes / chunk, divide_up(bytes, chunk)),
            .chunk = chunk,
            .piece = std::clamp(share, 32 * KiB, 256 * KiB)};
  }

  void copy_piece(Range piece, std::size_t ring_offset) noexcept override {
    host_copy_(piece, slots_->view().subspan(ring_offset, piece.end - piece.begin));
  }

  void start_chunk(Range chunk, std::size_t ring_offset, std::size_t slot) override {
    std::byte* const in_ring = slots_->view().data() + ring_offset;
    std::byte* const on_gpu = on_gpu_ + chunk.begin;
    const bool up = direction_ == Direction::to_gpu;
    gpu_.start_copy(up ? on_gpu : in_ring, up ? in_ring : on_gpu, chunk.end - chunk.begin);
    moved_[slot].record(gpu_);
  }

  bool chunk_done(std::size_t slot) override { return moved_[slot].reached(); }

  Team& team_;
  Gpu& gpu_;
  Direction direction_;
  std::size_t bytes_;
  Ring ring_;
  std::unique_ptr<Buffer> slots_;
  std::vector<Event> moved_;
  std::byte* on_gpu_ = nullptr;
  HostCopy host_copy_;
};

}  // namespace saturate::copy
