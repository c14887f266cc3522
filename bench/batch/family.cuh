#pragma once

#include <functional>
#include <optional>
#include <span>

#include "bench/batch/piece.hpp"
#include "bench/batch/scattered.cuh"

/// Copies of many pieces, in a random order at both ends. A call starts from a list on the host.
namespace saturate::batch {

struct Batch {
  const Gpu& gpu;
  std::span<const Piece> pieces;  // pinned
  std::size_t bytes;              // of all of them
  bool crosses_link;
  std::optional<unsigned> multiprocessors;  // that a kernel may use, if the row says
};

/// Gives a call that returns when the copy is complete. It may put the list into the form that its
/// method takes, but learns nothing from it and leaves it on the host.
using Prepare = std::function<void()> (*)(const Batch&);

/// The pieces of a stage's moves.
class List {
 public:
  explicit List(const Ends& ends);

  [[nodiscard]] Batch batch(const Gpu& gpu, const Axes& axes) const;

 private:
  const Ends& ends_;
  PinnedArray<Piece> pieces_;
};

/// As many as `bytes` holds.
[[nodiscard]] Moves shuffled_pieces(std::size_t bytes, std::size_t piece);

/// Registers a variant in each place, and as one of `contention`.
struct Everywhere {
  Everywhere(const Variant& variant, Prepare prepare);
};

}  // namespace saturate::batch
