// Pageable memory at close to pinned speed: many threads copy it through a ring of pinned slots,
// while the copy engine moves the other slots.

#include <algorithm>
#include <bit>
#include <vector>

#include "bench/memcpy/cpu/thread_copy.hpp"
#include "bench/memcpy/gpu/vector_copy.cuh"
#include "bench/memcpy/link/pipeline.hpp"
#include "bench/memcpy/link/transfer.cuh"
#include "common/runtime/cuda/event.cuh"

namespace saturate::copy {
namespace {

// The driver sends this little along with the command, which staging does not beat.
constexpr std::size_t inline_upload = 64 * KiB;

// More than the cores' own caches hold: the engine is slow to write lines that are still there.
constexpr std::size_t ring_bytes = 48 * MiB;

Ring ring_for(std::size_t bytes, int threads) {
  const std::size_t chunk = std::clamp(std::bit_floor(bytes / 16), 512 * KiB, 8 * MiB);
  const std::size_t share =
      std::bit_floor(std::min(bytes, chunk) / static_cast<std::size_t>(threads));
  return {.slots = std::min(ring_bytes / chunk, divide_up(bytes, chunk)),
          .chunk = chunk,
          .piece = std::clamp(share, 32 * KiB, 256 * KiB)};
}

/// An engine that reads the slots from the last cache spares the DRAM a write and a read, which is
/// what limits a long upload. In a short one it would find them in the cores' caches, which is
/// slow.
bool through_cache(Direction direction, std::size_t bytes) {
  return direction == Direction::to_gpu && bytes > 2 * ring_bytes;
}

/// One stream carries all slots. With several they would finish together, and then all wait.
class Staged final : public Movers {
 public:
  Staged(Link& link, Direction direction, std::size_t bytes)
      : team_(link.team()),
        gpu_(link.gpu()),
        direction_(direction),
        ring_(ring_for(bytes, team_.size())),
        slots_(link.allocate(ring_.slots * ring_.chunk, 0)),
        moved_(ring_.slots),
        copy_(best_thread_copy(through_cache(direction, bytes))) {}

  void operator()(Target to, Source from) {
    to_ = to;
    from_ = from;
    run_pipeline(team_, direction_, from.size(), ring_, *this);
  }

 private:
  void copy_piece(Range piece, std::size_t ring_offset) noexcept override {
    const Target in_ring = slots_->view().subspan(ring_offset, piece.end - piece.begin);
    direction_ == Direction::to_gpu ? copy_(in_ring, piece.of(from_))
                                    : copy_(piece.of(to_), in_ring);
  }

  void start_chunk(Range chunk, std::size_t ring_offset, std::size_t slot) override {
    std::byte* const in_ring = slots_->view().data() + ring_offset;
    const bool up = direction_ == Direction::to_gpu;
    gpu_.start_copy(up ? chunk.of(to_).data() : in_ring, up ? in_ring : chunk.of(from_).data(),
                    chunk.end - chunk.begin);
    moved_[slot].record(gpu_);
  }

  bool chunk_done(std::size_t slot) override { return moved_[slot].reached(); }

  Team& team_;
  Gpu& gpu_;
  Direction direction_;
  Ring ring_;
  std::unique_ptr<Buffer> slots_;
  std::vector<Event> moved_;
  ThreadCopy copy_;
  Target to_;
  Source from_;
};

std::unique_ptr<Workload> set_up(Stage& stage, Direction direction) {
  const std::size_t bytes = stage.axes.size();
  if (direction == Direction::to_gpu && bytes <= inline_upload) {
    return transfer_by<HostEnd::pageable, runtime_copy>(stage, direction);
  }
  const auto staged = std::make_shared<Staged>(stage.on<Link>(), direction, bytes);
  return transfer(stage, direction, HostEnd::pageable,
                  [staged](Target to, Source from) { (*staged)(to, from); });
}

const BothWays registration({.name = "staged"}, set_up);

}  // namespace
}  // namespace saturate::copy
