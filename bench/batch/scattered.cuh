#pragma once

#include <functional>
#include <memory>

#include "bench/batch/axes.hpp"
#include "bench/batch/moves.hpp"
#include "common/harness/registry.hpp"
#include "common/runtime/cuda/link.cuh"

namespace saturate::batch {

/// A source and a target, of which one on the host is pinned.
class Ends {
 public:
  /// `link` may be null for a place that does not cross it.
  Ends(Gpu& gpu, Link* link, const Place& place, const Moves& moves, std::size_t source_bytes,
       std::size_t offset);

  /// Those of a stage.
  [[nodiscard]] static const Ends& of(Stage& stage, const Moves& moves, std::size_t source_bytes);

  [[nodiscard]] std::byte* to() const { return target_->view().data(); }
  [[nodiscard]] const std::byte* from() const { return source_->view().data(); }

  /// Throws unless `call` makes the moves, and writes nothing else.
  void check(const std::function<void()>& call) const;

  Gpu& gpu;
  Link* const link;
  const bool to_host;
  const Moves moves;

 private:
  std::unique_ptr<Buffer> source_;
  std::unique_ptr<Buffer> target_;
};

/// `call` returns when the copy is complete.
[[nodiscard]] std::unique_ptr<Workload> workload(const Ends& ends, std::function<void()> call);

}  // namespace saturate::batch
