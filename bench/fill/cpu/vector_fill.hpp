#pragma once

#include <algorithm>

#include "common/runtime/cpu/walk.hpp"

namespace saturate::fill {

/// Fills on the calling thread, in one stream: stores have nothing to wait for.
template <class Isa, Store Kind>
void vector_fill(std::span<std::byte> to, std::byte value) {
  Isa::run([to, value]() SATURATE_INLINE {
    const Streams streams(to.data(), to.size(), near_walk);
    Vector<char, Isa::width> bytes;
    Isa::repeat(bytes, static_cast<char>(value));
    const auto store_at = [target = to.data(), &bytes](std::size_t position)
                              SATURATE_INLINE { store<Isa, Kind>(target + position, bytes); };
    const std::size_t end = for_each_vector<Isa, near_walk>(streams, to.size(), store_at);
    finish_stores<Kind>();
    std::fill_n(to.data(), streams.head, value);
    std::fill_n(to.data() + end, to.size() - end, value);
  });
}

}  // namespace saturate::fill
