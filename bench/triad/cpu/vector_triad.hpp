#pragma once

#include <cstring>

#include "bench/triad/triad.hpp"
#include "common/runtime/cpu/walk.hpp"

namespace saturate::triad {

/// On the calling thread. Stores are aligned; loads fall as they may.
template <class Isa, Walk How, Store Kind, class T>
void vector_triad(const Operands<T>& operands) {
  Isa::run([&operands]() SATURATE_INLINE {
    const auto a = std::as_writable_bytes(operands.a);
    const std::byte* const b = std::as_bytes(operands.b).data();
    const std::byte* const c = std::as_bytes(operands.c).data();
    Vector<T, Isa::width> scalar;
    Isa::repeat(scalar, operands.scalar);
    const auto triad_at = [a, b, c, &scalar](std::size_t position) SATURATE_INLINE {
      Vector<T, Isa::width> addend;
      Vector<T, Isa::width> factor;
      std::memcpy(&addend, b + position, sizeof addend);
      std::memcpy(&factor, c + position, sizeof factor);
      addend += scalar * factor;
      store<Isa, Kind>(a.data() + position, reinterpret_cast<Vector<char, Isa::width>>(addend));
    };
    const Streams streams(a.data(), a.size(), How);
    const std::size_t end = for_each_vector<Isa, How>(streams, a.size(), triad_at, b, c);
    finish_stores<Kind>();
    plain_triad(operands.part(0, streams.head / sizeof(T)));
    plain_triad(operands.part(end / sizeof(T), operands.a.size()));
  });
}

}  // namespace saturate::triad
