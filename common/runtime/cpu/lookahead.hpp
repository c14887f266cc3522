#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>

#include "common/base/units.hpp"
#include "common/runtime/cpu/simd.hpp"
#include "common/runtime/cpu/team.hpp"

namespace saturate {

/// Gives a kernel that must read in order the bandwidth of several streams: while it reads one
/// window of a few pages, this prefetches all pages of the next side by side.
class Lookahead {
 public:
  /// One that does nothing.
  Lookahead() = default;
  explicit Lookahead(const void* start)
      : next_(reinterpret_cast<std::uintptr_t>(start) / step * step) {}

  /// The kernel is about to read up to there.
  SATURATE_INLINE void reach(const void* address) {
    for (; next_ < reinterpret_cast<std::uintptr_t>(address); next_ += step) {
      asm("" : "+r"(next_));  // or GCC would vectorize the loop, which seldom has two turns
      const std::uintptr_t line = (next_ / window + 1) * window + next_ % window / pages;
      for (std::size_t i = 0; i < pages; ++i) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr)
        __builtin_prefetch(reinterpret_cast<const void*>(line + i * page), 0, 2);
      }
    }
  }

 private:
  static constexpr std::size_t page = 4 * KiB;
  static constexpr std::size_t pages = 8;
  static constexpr std::size_t window = pages * page;
  static constexpr std::size_t step = pages * cache_line;

  std::uintptr_t next_ = std::numeric_limits<std::uintptr_t>::max();
};

[[nodiscard]] inline bool wants_lookahead(const Team& team, std::size_t bytes) {
  return gains_from_prefetch() && !team.keeps_in_cache(bytes);
}

[[nodiscard]] inline bool wants_streams(const Team& team, std::size_t bytes) {
  return needs_streams() && !team.keeps_in_cache(bytes);
}

}  // namespace saturate
