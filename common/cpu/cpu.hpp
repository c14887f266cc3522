#pragma once

#include <memory>
#include <optional>

#include "common/cpu/tbb_arena.hpp"
#include "common/cpu/team.hpp"
#include "common/memory/buffer.hpp"
#include "common/stage.hpp"

namespace saturate {

/// What a CPU variant runs on: the row's threads and the memory that they place.
class Cpu : public Memory {
 public:
  static constexpr Place place = Place::cpu;

  explicit Cpu(const Stage& stage);

  [[nodiscard]] Team& team() { return team_; }
  [[nodiscard]] TbbArena& arena();

  /// Whether that much data can be expected to stay in the threads' caches from call to call.
  [[nodiscard]] bool stays_in_cache(std::size_t bytes) const { return bytes <= cache_bytes_; }

  [[nodiscard]] std::unique_ptr<Buffer> allocate(std::size_t size, std::size_t offset) override;

 private:
  Team team_;
  const Topology& topology_;
  std::size_t cache_bytes_;
  std::optional<TbbArena> arena_;
};

}  // namespace saturate
