#pragma once

#include <immintrin.h>

#include <cstddef>
#include <cstring>
#include <string>

// Kernels are written once, on the compiler's vector types, and become AVX code by being inlined
// into `Isa::run`. No file is built with AVX flags, so no static initialiser or shared inline
// function can carry an instruction that the machine lacks.
#define SATURATE_INLINE __attribute__((always_inline))

namespace saturate {

template <class T, std::size_t Bytes>
struct VectorOf {
  using type [[gnu::vector_size(Bytes)]] = T;
};

/// Pass these by reference: by value, their calling convention depends on the instruction set.
template <class T, std::size_t Bytes>
using Vector = typename VectorOf<T, Bytes>::type;

struct Avx2 {
  static constexpr std::size_t width = 32;

  [[nodiscard]] static std::string missing() {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")
               ? ""
               : "this CPU has no AVX2 and FMA";
  }

  template <class Kernel>
  [[gnu::target("avx2,fma"), gnu::flatten]] static auto run(const Kernel& kernel) {
    return kernel();
  }

  [[gnu::target("avx2,fma")]] static void stream(std::byte* to, const Vector<char, width>& bytes) {
    _mm256_stream_si256(reinterpret_cast<__m256i*>(to), reinterpret_cast<__m256i>(bytes));
  }

  /// a = a * b + c
  [[gnu::target("avx2,fma")]] static void multiply_add(__m256& a, const __m256& b,
                                                       const __m256& c) {
    a = _mm256_fmadd_ps(a, b, c);
  }
  [[gnu::target("avx2,fma")]] static void multiply_add(__m256d& a, const __m256d& b,
                                                       const __m256d& c) {
    a = _mm256_fmadd_pd(a, b, c);
  }
};

struct Avx512 {
  static constexpr std::size_t width = 64;

  [[nodiscard]] static std::string missing() {
    return __builtin_cpu_supports("avx512bw") ? "" : "this CPU has no AVX-512";
  }

  template <class Kernel>
  [[gnu::target("avx512bw"), gnu::flatten]] static auto run(const Kernel& kernel) {
    return kernel();
  }

  [[gnu::target("avx512bw")]] static void stream(std::byte* to, const Vector<char, width>& bytes) {
    _mm512_stream_si512(reinterpret_cast<__m512i*>(to), reinterpret_cast<__m512i>(bytes));
  }

  /// a = a * b + c
  [[gnu::target("avx512bw")]] static void multiply_add(__m512& a, const __m512& b,
                                                       const __m512& c) {
    a = _mm512_fmadd_ps(a, b, c);
  }
  [[gnu::target("avx512bw")]] static void multiply_add(__m512d& a, const __m512d& b,
                                                       const __m512d& c) {
    a = _mm512_fmadd_pd(a, b, c);
  }
};

/// Non-temporal stores skip the read of the line that they overwrite, and leave it uncached.
enum class Store { cached, non_temporal };

/// `to` must be aligned to the vector's width.
template <class Isa, Store Kind>
SATURATE_INLINE inline void store(std::byte* to, const Vector<char, Isa::width>& bytes) {
  if constexpr (Kind == Store::non_temporal) {
    Isa::stream(to, bytes);
  } else {
    std::memcpy(to, &bytes, sizeof bytes);
  }
}

/// Non-temporal stores are weakly ordered: without this, another thread may miss them.
template <Store Kind>
SATURATE_INLINE inline void finish_stores() {
  if constexpr (Kind == Store::non_temporal) _mm_sfence();
}

}  // namespace saturate
