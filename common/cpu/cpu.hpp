#pragma once

#include <memory>
#include <optional>
#include <vector>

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

  /// Whether the threads' caches can hold that much data between them.
  [[nodiscard]] bool fits_in_cache(std::size_t bytes) const;
  /// The same without the last level, which is shared and far enough away to want prefetching.
  [[nodiscard]] bool fits_in_core_caches(std::size_t bytes) const;

  [[nodiscard]] std::unique_ptr<Buffer> allocate(std::size_t size, std::size_t offset) override;

 private:
  Team team_;
  const Topology& topology_;
  std::vector<CacheLevel> caches_;
  std::optional<TbbArena> arena_;
};

}  // namespace saturate
