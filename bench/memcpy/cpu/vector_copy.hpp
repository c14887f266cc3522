#pragma once

#include <algorithm>
#include <cstring>

#include "bench/memcpy/route.hpp"
#include "common/runtime/cpu/walk.hpp"

namespace saturate::copy {

/// Copies on the calling thread. Stores are aligned; loads fall as they may.
template <class Isa, Walk How, Store Kind>
void vector_copy(Target to, Source from) {
  Isa::run([target = to.data(), source = from.data(), size = to.size()]() SATURATE_INLINE {
    const Streams streams(target, size, How);
    const auto copy_at = [target, source](std::size_t position) SATURATE_INLINE {
      Vector<char, Isa::width> bytes;
      std::memcpy(&bytes, source + position, sizeof bytes);
      store<Isa, Kind>(target + position, bytes);
    };
    const std::size_t end = for_each_vector<Isa, How>(streams, size, copy_at, source);
    finish_stores<Kind>();
    std::copy_n(source, streams.head, target);
    std::copy_n(source + end, size - end, target + end);
  });
}

}  // namespace saturate::copy
