#pragma once

#include <cstddef>
#include <cstdint>

#include "common/base/units.hpp"
#include "common/runtime/cpu/simd.hpp"
#include "common/runtime/cpu/team.hpp"

namespace saturate {

/// L2 has more miss buffers. L1 suits a kernel that has so many instructions for each line that the
/// core would not run far enough ahead by itself.
enum class Prefetch { none, into_l2, into_l1 };

/// For a kernel that reads in order, and is about to read `Bytes` from `address`.
template <std::size_t Bytes, Prefetch Way = Prefetch::into_l1>
SATURATE_INLINE inline void prefetch_after(const void* address, std::size_t distance) {
  static_assert(Way != Prefetch::none);
  // An integer, because this may point past the buffer, which a prefetch does not mind.
  const std::uintptr_t ahead = reinterpret_cast<std::uintptr_t>(address) + distance;
  for (std::size_t line = 0; line < Bytes; line += cache_line) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    __builtin_prefetch(reinterpret_cast<const void*>(ahead + line), 0,
                       Way == Prefetch::into_l1 ? 3 : 2);
  }
}

}  // namespace saturate
