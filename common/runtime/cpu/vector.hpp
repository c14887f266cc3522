#pragma once

#include <cstddef>
#include <cstdint>

// Kernels are written once, on the compiler's vector types, and become AVX or NEON code by being
// inlined into `Isa::run`. No file is built with AVX flags, so no static initialiser or shared
// inline function can carry an instruction that the machine lacks.
#define SATURATE_INLINE __attribute__((always_inline))

namespace saturate {

template <class T, std::size_t Bytes>
struct VectorOf {
  using type [[gnu::vector_size(Bytes)]] = T;
};

/// Pass these by reference: by value, their calling convention depends on the instruction set.
template <class T, std::size_t Bytes>
using Vector = typename VectorOf<T, Bytes>::type;

/// For each 16-bit word of a vector, the one that it is taken from, or -1 for zero.
template <std::size_t Bytes>
using WordOrder = Vector<std::int16_t, Bytes>;

/// The same order for a shuffle of bytes: each word becomes the indices of its two.
template <std::size_t Bytes>
SATURATE_INLINE inline void to_byte_indices(WordOrder<Bytes>& order) {
  order = (order * 0x0202 + 0x0100) | (order < 0);
}

}  // namespace saturate
