#pragma once

#include <algorithm>
#include <cstring>

#include "bench/memcpy/family.hpp"
#include "common/cpu/cpu.hpp"
#include "common/cpu/simd.hpp"
#include "common/cpu/walk.hpp"

namespace saturate::copy {

/// Copies on the calling thread. Stores are aligned; loads fall as they may.
template <class Isa, Walk How, Store Kind>
void vector_copy(Target to, Source from) {
  const Streams streams(to.data(), to.size(), How);
  Isa::run([&]() SATURATE_INLINE {
    const std::byte* const source = from.data();
    std::byte* const target = to.data();
    for_each_step<How>(streams, [source, target](std::size_t step) SATURATE_INLINE {
      prefetch_ahead_of<How>(source + step);
#pragma GCC unroll 16
      for (std::size_t part = 0; part < How.step; part += Isa::width) {
        Vector<char, Isa::width> bytes;
        std::memcpy(&bytes, source + step + part, sizeof bytes);
        store<Isa, Kind>(target + step + part, bytes);
      }
    });
    finish_stores<Kind>();
  });
  std::copy_n(from.data(), streams.head, to.data());
  std::copy_n(from.data() + streams.tail_begin, from.size() - streams.tail_begin,
              to.data() + streams.tail_begin);
}

/// Our best copy on the CPU, for any instruction set.
template <class Isa>
void tuned_copy(Cpu& cpu, Target to, Source from) {
  const auto kernel = cpu.team().keeps_in_cache(2 * from.size())
                          ? vector_copy<Isa, near_walk, Store::cached>
                          : vector_copy<Isa, far_walk, Store::non_temporal>;
  cpu.team().for_each_piece(
      from.size(), [&](int /*member*/, Range piece) { kernel(piece.of(to), piece.of(from)); });
}

}  // namespace saturate::copy
