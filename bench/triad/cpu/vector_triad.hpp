#pragma once

#include <cstring>

#include "bench/triad/cpu/plain_triad.hpp"
#include "common/cpu/cpu.hpp"
#include "common/cpu/simd.hpp"
#include "common/cpu/walk.hpp"

namespace saturate::triad {

/// On the calling thread. Stores are aligned; loads fall as they may.
template <class Isa, Walk How, Store Kind, class T>
void vector_triad(const Operands<T> operands) {
  const Streams streams(operands.a.data(), operands.a.size_bytes(), How);
  Isa::run([operands, streams]() SATURATE_INLINE {
    std::byte* const a = std::as_writable_bytes(operands.a).data();
    const std::byte* const b = std::as_bytes(operands.b).data();
    const std::byte* const c = std::as_bytes(operands.c).data();
    for_each_step<How>(streams, [&](std::size_t step) SATURATE_INLINE {
      prefetch_ahead_of<How>(b + step);
      prefetch_ahead_of<How>(c + step);
#pragma GCC unroll 16
      for (std::size_t part = 0; part < How.step; part += Isa::width) {
        Vector<T, Isa::width> addend;
        Vector<T, Isa::width> factor;
        std::memcpy(&addend, b + step + part, sizeof addend);
        std::memcpy(&factor, c + step + part, sizeof factor);
        addend += operands.scalar * factor;
        store<Isa, Kind>(a + step + part, reinterpret_cast<Vector<char, Isa::width>>(addend));
      }
    });
    finish_stores<Kind>();
  });
  plain_triad(operands.part(0, streams.head / sizeof(T)));
  plain_triad(operands.part(streams.tail_begin / sizeof(T), operands.a.size()));
}

/// Our best triad on the CPU, for any instruction set.
template <class Isa>
struct TunedTriad {
  /// Each stream of the walk is two streams of loads here.
  static constexpr Walk walk{2, far_walk.step, far_walk.prefetch_distance};

  template <class T>
  void operator()(Cpu& cpu, const Operands<T>& operands) const {
    const std::size_t bytes = operands.a.size_bytes();
    const auto kernel = cpu.team().keeps_in_cache(3 * bytes)
                            ? vector_triad<Isa, near_walk, Store::cached, T>
                            : vector_triad<Isa, walk, Store::non_temporal, T>;
    cpu.team().for_each_piece(bytes, [&](int /*member*/, Range piece) {
      kernel(operands.part(piece.begin / sizeof(T), piece.end / sizeof(T)));
    });
  }
};

}  // namespace saturate::triad
