#pragma once

#include <cstddef>

namespace saturate::batch {

/// One copy of a batch, of any size and alignment. No target overlaps any other piece.
struct Piece {
  std::byte* to;
  const std::byte* from;
  std::size_t bytes;
};

}  // namespace saturate::batch
