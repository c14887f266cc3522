// Pageable memory at close to pinned speed: many threads copy it through a ring of pinned slots,
// while the copy engine moves the other slots.

#include "bench/memcpy/cpu/thread_copy.hpp"
#include "bench/memcpy/gpu/runtime_copy.cuh"
#include "bench/memcpy/link/staging.cuh"
#include "bench/memcpy/link/transfer.cuh"

namespace saturate::copy {
namespace {

// The driver sends this little along with the command, which staging does not beat.
constexpr std::size_t inline_upload = 64 * KiB;

/// An engine that reads the slots from the last cache spares the DRAM a write and a read, which is
/// what limits a long upload by many threads. In a short one it would find them in the cores'
/// caches, which is slow. A few threads are themselves the limit, and copy faster past the caches.
bool through_cache(Direction direction, std::size_t bytes, int threads) {
  return direction == Direction::to_gpu && bytes > 2 * Staging::ring_bytes && threads > 8;
}

std::unique_ptr<Workload> set_up(Stage& stage, Direction direction) {
  const std::size_t bytes = stage.axes.size();
  if (direction == Direction::to_gpu && bytes <= inline_upload) {
    return transfer_by<HostEnd::pageable, runtime_copy>(stage, direction);
  }
  Link& link = stage.on<Link>();
  const auto staging = std::make_shared<Staging>(link, direction, bytes);
  const ThreadCopy copy = best_thread_copy(through_cache(direction, bytes, link.team().size()));
  const Call upload = [staging, copy](Target to, Source from) {
    (*staging)(to.data(), [&](Range piece, Target in_ring) { copy(in_ring, piece.of(from)); });
  };
  const Call download = [staging, copy](Target to, Source from) {
    (*staging)(const_cast<std::byte*>(from.data()),
               [&](Range piece, Target in_ring) { copy(piece.of(to), in_ring); });
  };
  return transfer(stage, direction, HostEnd::pageable,
                  direction == Direction::to_gpu ? upload : download);
}

const BothWays registration({.name = "staged"}, set_up);

}  // namespace
}  // namespace saturate::copy
