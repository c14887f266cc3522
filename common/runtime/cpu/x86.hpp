#pragma once

#include <immintrin.h>

#include <cstddef>
#include <string>

#include "common/runtime/cpu/vector.hpp"

namespace saturate {

struct Avx2 {
  static constexpr const char* name = "avx2";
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

  /// Outside a function of this target, GCC would set the lanes one by one.
  template <class Lanes, class T>
  [[gnu::target("avx2,fma")]] static void repeat(Lanes& lanes, T value) {
    lanes = value - Lanes{};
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
  static constexpr const char* name = "avx512";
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

  template <class Lanes, class T>
  [[gnu::target("avx512bw")]] static void repeat(Lanes& lanes, T value) {
    lanes = value - Lanes{};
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

using NarrowIsa = Avx2;
using WideIsa = Avx512;

/// Enough to cover the latency of two FMA units, and few enough for the 16 registers of AVX2.
inline constexpr std::size_t fma_chains = 12;

/// The processor's own copy and fill, which need not read the lines that they overwrite.
struct Bulk {
  static constexpr const char* name = "rep";

  static void copy(std::byte* to, const std::byte* from, std::size_t bytes) {
    asm volatile("rep movsb" : "+D"(to), "+S"(from), "+c"(bytes) : : "memory");
  }
  static void fill(std::byte* to, std::byte value, std::size_t bytes) {
    asm volatile("rep stosb" : "+D"(to), "+c"(bytes) : "a"(value) : "memory");
  }
};

/// AMD's cores run far enough ahead by themselves, and prefetches cost their copies a tenth.
[[nodiscard]] inline bool gains_from_prefetch() {
  __builtin_cpu_init();  // registrations ask before main
  return !__builtin_cpu_is("amd");
}

/// Non-temporal stores are weakly ordered: without this, another thread may miss them.
inline void finish_streams() { _mm_sfence(); }

/// For each turn of a loop that waits for another thread.
inline void relax() { _mm_pause(); }

}  // namespace saturate
