#include "bench/memcpy/link/pipeline.hpp"

#include <algorithm>
#include <atomic>
#include <thread>
#include <vector>

#include "common/runtime/buffer.hpp"

namespace saturate::copy {
namespace {

/// Whichever mover comes first may be a ring ahead of the other.
class Pipeline {
 public:
  Pipeline(Direction direction, std::size_t bytes, const Ring& ring, Movers& movers)
      : bytes_(bytes),
        ring_(ring),
        movers_(movers),
        chunks_(divide_up(bytes, ring.chunk)),
        threads_lead_(direction == Direction::to_gpu ? ring.slots : 0),
        copied_bytes_(ring.slots) {
    open_chunks_.value = threads_lead_;
  }

  /// Copies pieces until none is left, and calls `meanwhile` between them and while it waits.
  template <class Meanwhile>
  void copy_pieces(const Meanwhile& meanwhile) {
    for (std::size_t begin = 0; (begin = taken_bytes_.value.fetch_add(ring_.piece)) < bytes_;) {
      const std::size_t chunk = begin / ring_.chunk;
      for (meanwhile(); chunk >= open_chunks_.value.load(std::memory_order_acquire); meanwhile()) {
        if (abandoned_) return;
        std::this_thread::yield();
      }
      const Range piece{begin, std::min(begin + ring_.piece, bytes_)};
      movers_.copy_piece(piece, begin % (ring_.slots * ring_.chunk));
      copied_bytes_[chunk % ring_.slots].value += piece.end - piece.begin;
    }
  }

  /// The caller's part: it copies too, and drives the engine until all has arrived.
  void lead() {
    copy_pieces([this] { advance(); });
    while (std::min(copied_, moved_) < chunks_) advance();
  }

  void abandon() { abandoned_ = true; }

 private:
  [[nodiscard]] Range range_of(std::size_t chunk) const {
    return {chunk * ring_.chunk, std::min((chunk + 1) * ring_.chunk, bytes_)};
  }

  void advance() {
    for (; copied_ < chunks_; ++copied_) {
      std::atomic<std::size_t>& bytes = copied_bytes_[copied_ % ring_.slots].value;
      if (bytes != range_of(copied_).end - range_of(copied_).begin) break;
      bytes = 0;
    }
    for (; started_ < std::min(chunks_, copied_ + ring_.slots - threads_lead_); ++started_) {
      const std::size_t slot = started_ % ring_.slots;
      movers_.start_chunk(range_of(started_), slot * ring_.chunk, slot);
    }
    while (moved_ < started_ && movers_.chunk_done(moved_ % ring_.slots)) {
      open_chunks_.value.store(++moved_ + threads_lead_, std::memory_order_release);
    }
  }

  Padded<std::atomic<std::size_t>> taken_bytes_;
  Padded<std::atomic<std::size_t>> open_chunks_;  // that threads may copy
  std::size_t bytes_;
  Ring ring_;
  Movers& movers_;
  std::size_t chunks_;
  std::size_t threads_lead_;
  std::vector<Padded<std::atomic<std::size_t>>> copied_bytes_;  // of each slot's chunk
  std::atomic<bool> abandoned_{false};

  // Counts of leading chunks, which only the caller's thread touches.
  std::size_t copied_ = 0;
  std::size_t started_ = 0;
  std::size_t moved_ = 0;
};

}  // namespace

void run_pipeline(Team& team, Direction direction, std::size_t bytes, const Ring& ring,
                  Movers& movers) {
  Pipeline pipeline(direction, bytes, ring, movers);
  if (bytes <= ring.piece) return pipeline.lead();
  team.run([&](int member) {
    if (member != 0) return pipeline.copy_pieces([] {});
    try {
      pipeline.lead();
    } catch (...) {
      pipeline.abandon();
      throw;
    }
  });
}

}  // namespace saturate::copy
