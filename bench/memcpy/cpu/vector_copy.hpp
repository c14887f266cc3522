#pragma once

#include <algorithm>
#include <cstring>

#include "bench/memcpy/family.hpp"
#include "common/harness/fastest_method.hpp"
#include "common/runtime/cpu/cpu.hpp"
#include "common/runtime/cpu/simd.hpp"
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

inline void bulk_copy(Target to, Source from) { Bulk::copy(to.data(), from.data(), from.size()); }

template <void (*Kernel)(Target, Source)>
void copy_pieces(Cpu& cpu, Target to, Source from) {
  cpu.team().for_each_piece(
      from.size(), [=](int /*member*/, Range piece) { Kernel(piece.of(to), piece.of(from)); });
}

/// Our best copy on the CPU, for any instruction set.
template <class Isa>
[[nodiscard]] Variant tuned_copy() {
  return fastest_way(
      {.name = Isa::name, .missing = Isa::missing}, far_way(),
      {variant<Cpu>({"cached"}, copy_pieces<vector_copy<Isa, near_walk, Store::cached>>),
       variant<Cpu>({Bulk::name}, copy_pieces<bulk_copy>),
       variant<Cpu>({"streamed"}, copy_pieces<vector_copy<Isa, far_walk, Store::non_temporal>>),
       variant<Cpu>({"prefetched"},
                    copy_pieces<vector_copy<Isa, prefetched_walk, Store::non_temporal>>)});
}

}  // namespace saturate::copy
