#pragma once

#include <cstddef>

#include "bench/memcpy/route.hpp"
#include "common/runtime/cpu/team.hpp"

namespace saturate::copy {

/// The two halves of a transfer through a ring of pinned slots. Ranges count in the whole data.
class Movers {
 public:
  /// Threads copy pieces between the pageable memory and their place in the ring.
  virtual void copy_piece(Range piece, std::size_t ring_offset) noexcept = 0;

  /// The engine moves whole chunks between a slot and the GPU. Only the caller's thread drives it.
  virtual void start_chunk(Range chunk, std::size_t ring_offset, std::size_t slot) = 0;
  [[nodiscard]] virtual bool chunk_done(std::size_t slot) = 0;

 protected:
  ~Movers() = default;
};

struct Ring {
  std::size_t slots;
  std::size_t chunk;  // the bytes of a slot
  std::size_t piece;  // divides `chunk`
};

/// Runs both movers at once over `bytes`. No thread waits for another, only for a slot, so one
/// that is descheduled holds up no more than its own piece's chunk.
void run_pipeline(Team& team, Direction direction, std::size_t bytes, const Ring& ring,
                  Movers& movers);

}  // namespace saturate::copy
