#pragma once

#include <algorithm>

#include "bench/fill/family.hpp"
#include "common/cpu/cpu.hpp"
#include "common/cpu/simd.hpp"
#include "common/cpu/walk.hpp"

namespace saturate::fill {

/// Fills on the calling thread, in one stream: stores have nothing to wait for.
template <class Isa, Store Kind>
void vector_fill(Target to, std::byte value) {
  const Streams streams(to.data(), to.size(), near_walk);
  Isa::run([&]() SATURATE_INLINE {
    const auto bytes = Vector<char, Isa::width>{} + static_cast<char>(value);
    std::byte* const end = to.data() + streams.tail_begin;
    for (std::byte* step = to.data() + streams.head; step != end; step += near_walk.step) {
#pragma GCC unroll 16
      for (std::size_t part = 0; part < near_walk.step; part += Isa::width) {
        store<Isa, Kind>(step + part, bytes);
      }
    }
    finish_stores<Kind>();
  });
  std::fill_n(to.data(), streams.head, value);
  std::fill_n(to.data() + streams.tail_begin, to.size() - streams.tail_begin, value);
}

/// Our best fill on the CPU, for any instruction set.
template <class Isa>
void tuned_fill(Cpu& cpu, Target to, std::byte value) {
  const auto kernel = cpu.team().keeps_in_cache(to.size()) ? vector_fill<Isa, Store::cached>
                                                           : vector_fill<Isa, Store::non_temporal>;
  cpu.team().for_each_piece(to.size(),
                            [&](int /*member*/, Range piece) { kernel(piece.of(to), value); });
}

}  // namespace saturate::fill
