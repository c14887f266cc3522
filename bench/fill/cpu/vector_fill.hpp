#pragma once

#include <algorithm>

#include "bench/fill/family.hpp"
#include "common/harness/fastest_method.hpp"
#include "common/runtime/cpu/cpu.hpp"
#include "common/runtime/cpu/simd.hpp"
#include "common/runtime/cpu/walk.hpp"

namespace saturate::fill {

/// Fills on the calling thread, in one stream: stores have nothing to wait for.
template <class Isa, Store Kind>
void vector_fill(Target to, std::byte value) {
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

inline void bulk_fill(Target to, std::byte value) { Bulk::fill(to.data(), value, to.size()); }

template <void (*Kernel)(Target, std::byte)>
void fill_pieces(Cpu& cpu, Target to, std::byte value) {
  cpu.team().for_each_piece(to.size(),
                            [=](int /*member*/, Range piece) { Kernel(piece.of(to), value); });
}

/// Our best fill on the CPU, for any instruction set.
template <class Isa>
[[nodiscard]] Variant tuned_fill() {
  return fastest_way(
      {.name = Isa::name, .missing = Isa::missing}, "streamed",
      {variant<Cpu>({"cached"}, fill_pieces<vector_fill<Isa, Store::cached>>),
       variant<Cpu>({Bulk::name}, fill_pieces<bulk_fill>),
       variant<Cpu>({"streamed"}, fill_pieces<vector_fill<Isa, Store::non_temporal>>)});
}

}  // namespace saturate::fill
