#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "common/runtime/buffer.hpp"
#include "common/runtime/cpu/prefetch.hpp"
#include "common/runtime/cpu/simd.hpp"
#include "common/runtime/cpu/team.hpp"

namespace saturate {

/// How a kernel goes through memory. A core's bandwidth is limited by how many misses it has in
/// flight; far-apart streams each get their own hardware prefetcher, and so add to that.
struct Walk {
  std::size_t streams = 1;
  std::size_t step = 2 * cache_line;  // the bytes that a stream advances by at a time
  std::size_t prefetch_distance = 0;  // bytes; 0 for no prefetch instructions
};

/// For data in the caches, where only the count of instructions matters.
inline constexpr Walk near_walk{.step = 8 * cache_line};

/// For data in DRAM. More streams lose on AMD's cores, and gain nothing in a kernel that stores.
inline constexpr Walk far_walk{.streams = 3, .step = 4 * cache_line};
inline constexpr Walk prefetched_walk{far_walk.streams, far_walk.step, 2 * KiB};
inline constexpr Walk prefetched_read_walk{8, 2 * cache_line, KiB};

/// The name that variants give to their method for DRAM that suits this CPU.
[[nodiscard]] inline const char* far_method() {
  return gains_from_prefetch() ? "prefetched" : "streamed";
}

/// A buffer as a kernel sees it: a head up to the first cache line, then `streams` equal runs of
/// whole steps, then a tail.
struct Streams {
  std::size_t head;
  std::size_t length;  // of each stream
  std::size_t tail_begin;

  SATURATE_INLINE Streams(const void* data, std::size_t bytes, Walk how)
      : head(std::min(bytes, bytes_to_alignment(data, cache_line))),
        length(staggered((bytes - head) / (how.streams * how.step), how) * how.step),
        tail_begin(head + how.streams * length) {}

 private:
  /// Up to a page fewer steps, so that the streams are at different places in their pages. In
  /// lockstep they lose a fifth of their speed, which sizes such as multiples of 384 MiB would
  /// bring about.
  SATURATE_INLINE static constexpr std::size_t staggered(std::size_t steps, Walk how) {
    const std::size_t page = 4 * KiB / how.step;
    if (how.streams == 1 || steps < page) return steps;
    return steps - (steps - divide_up(page, how.streams)) % page;
  }
};

template <Walk How>
SATURATE_INLINE inline void prefetch_ahead_of(const std::byte* step) {
  if constexpr (How.prefetch_distance > 0)
    prefetch_after<How.step, Prefetch::into_l2>(step, How.prefetch_distance);
}

/// Calls `visit` with the position of each whole vector after the head, and gives the end of the
/// last. The streams take turns, and `sources` are prefetched along with them.
template <class Isa, Walk How, class Visit, class... Sources>
SATURATE_INLINE inline std::size_t for_each_vector(const Streams streams, std::size_t bytes,
                                                   const Visit& visit, Sources... sources) {
  for (std::size_t position = streams.head; position < streams.head + streams.length;
       position += How.step) {
#pragma GCC unroll 16
    for (std::size_t stream = 0; stream < How.streams; ++stream) {
      const std::size_t step = position + stream * streams.length;
      (prefetch_ahead_of<How>(sources + step), ...);
#pragma GCC unroll 32
      for (std::size_t part = 0; part < How.step; part += Isa::width) visit(step + part);
    }
  }
  std::size_t end = streams.tail_begin;
  for (; end + Isa::width <= bytes; end += Isa::width) visit(end);
  return end;
}

}  // namespace saturate
