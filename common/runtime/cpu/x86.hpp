#pragma once

#include <immintrin.h>

#include <array>
#include <cstddef>
#include <string>

#include "common/runtime/cpu/vector.hpp"
#include "saturate/floats.hpp"

namespace saturate {

/// Every CPU that has AVX2 and FMA has F16C too.
struct Avx2 {
  static constexpr const char* name = "avx2";
  static constexpr std::size_t width = 32;
  /// The bytes of a vector within which lanes move cheaply.
  static constexpr std::size_t block = 16;

  [[nodiscard]] static std::string missing() {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")
               ? ""
               : "this CPU has no AVX2 and FMA";
  }

  template <class Kernel>
  [[gnu::target("avx2,fma,f16c"), gnu::flatten]] static auto run(const Kernel& kernel) {
    return kernel();
  }

  [[gnu::target("avx2,fma,f16c")]] static void stream(std::byte* to,
                                                      const Vector<char, width>& bytes) {
    _mm256_stream_si256(reinterpret_cast<__m256i*>(to), reinterpret_cast<__m256i>(bytes));
  }

  /// Outside a function of this target, GCC would set the lanes one by one.
  template <class Lanes, class T>
  [[gnu::target("avx2,fma,f16c")]] static void repeat(Lanes& lanes, T value) {
    lanes = value - Lanes{};
  }

  /// a = a * b + c
  [[gnu::target("avx2,fma,f16c")]] static void multiply_add(__m256& a, const __m256& b,
                                                            const __m256& c) {
    a = _mm256_fmadd_ps(a, b, c);
  }
  [[gnu::target("avx2,fma,f16c")]] static void multiply_add(__m256d& a, const __m256d& b,
                                                            const __m256d& c) {
    a = _mm256_fmadd_pd(a, b, c);
  }

  /// Loads a value for each lane.
  [[gnu::target("avx2,fma,f16c")]] static void widen(__m256& lanes, const F16* from) {
    lanes = _mm256_cvtph_ps(_mm_loadu_si128(reinterpret_cast<const __m128i*>(from)));
  }
  [[gnu::target("avx2,fma,f16c")]] static void widen(__m256& lanes, const Bf16* from) {
    const __m128i narrow = _mm_loadu_si128(reinterpret_cast<const __m128i*>(from));
    // One shuffle within blocks costs half of what an extension and a shift do.
    constexpr WordOrder<width> order{-1, 0, -1, 1, -1, 2, -1, 3, -1, 4, -1, 5, -1, 6, -1, 7};
    Vector<long long, width> words;
    put_in_order(words, _mm256_broadcastsi128_si256(narrow), order);
    lanes = reinterpret_cast<__m256>(words);
  }

  /// Loads the sum of eight bytes for each lane.
  [[gnu::target("avx2,fma,f16c")]] static void sum_bytes(Vector<std::int64_t, width>& lanes,
                                                         const std::byte* from) {
    lanes = reinterpret_cast<Vector<std::int64_t, width>>(
        _mm256_sad_epu8(_mm256_loadu_si256(reinterpret_cast<const __m256i*>(from)), __m256i{}));
  }

  /// Clears the lanes whose index is not below their count.
  template <class Lanes>
  [[gnu::target("avx2,fma,f16c")]] static void keep_below(Lanes& lanes, const Lanes& indices,
                                                          const Lanes& counts) {
    lanes &= indices < counts;
  }

  /// A bit for each lane that is negative.
  [[gnu::target("avx2,fma,f16c")]] static unsigned signs(const Vector<int, width>& lanes) {
    return static_cast<unsigned>(_mm256_movemask_ps(reinterpret_cast<__m256>(lanes)));
  }

  /// In each block, a = a[0] + a[1], a[2] + a[3], b[0] + b[1], b[2] + b[3]
  [[gnu::target("avx2,fma,f16c")]] static void add_pairs(__m256& a, const __m256& b) {
    a = _mm256_shuffle_ps(a, b, 0x88) + _mm256_shuffle_ps(a, b, 0xDD);
  }

  /// a = the sum of a's blocks, then that of b's
  [[gnu::target("avx2,fma,f16c")]] static void add_blocks(__m256& a, const __m256& b) {
    a = _mm256_blend_ps(a, b, 0xF0) + _mm256_permute2f128_ps(a, b, 0x21);
  }

  /// Loads 16 bytes from each address.
  [[gnu::target("avx2,fma,f16c")]] static void load_each(Vector<long long, width>& bits,
                                                         const std::array<const void*, 2>& from) {
    bits = _mm256_loadu2_m128i(static_cast<const __m128i*>(from[1]),
                               static_cast<const __m128i*>(from[0]));
  }

  /// Loads blocks that lie `apart` bytes from each other, and puts the words of each in `order`.
  [[gnu::target("avx2,fma,f16c")]] static void load_in_order(Vector<long long, width>& words,
                                                             const std::byte* from,
                                                             std::size_t apart,
                                                             const WordOrder<width>& order) {
    load_each(words, {from, from + apart});
    put_in_order(words, words, order);
  }
  [[gnu::target("avx2,fma,f16c")]] static void put_in_order(Vector<long long, width>& words,
                                                            const __m256i& from,
                                                            const WordOrder<width>& order) {
    WordOrder<width> indices = order;
    to_byte_indices<width>(indices);
    words = _mm256_shuffle_epi8(from, reinterpret_cast<__m256i>(indices));
  }
};

struct Avx512 {
  static constexpr const char* name = "avx512";
  static constexpr std::size_t width = 64;
  static constexpr std::size_t block = width;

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

  [[gnu::target("avx512bw")]] static void widen(__m512& lanes, const F16* from) {
    lanes = _mm512_cvtph_ps(_mm256_loadu_si256(reinterpret_cast<const __m256i*>(from)));
  }
  [[gnu::target("avx512bw")]] static void widen(__m512& lanes, const Bf16* from) {
    const __m256i narrow = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(from));
    lanes = _mm512_castsi512_ps(_mm512_slli_epi32(_mm512_cvtepu16_epi32(narrow), 16));
  }

  [[gnu::target("avx512bw")]] static void sum_bytes(Vector<std::int64_t, width>& lanes,
                                                    const std::byte* from) {
    lanes = reinterpret_cast<Vector<std::int64_t, width>>(
        _mm512_sad_epu8(_mm512_loadu_si512(from), __m512i{}));
  }

  /// Outside a function of this target, GCC would compare the lanes one by one.
  template <class Lanes>
  [[gnu::target("avx512bw")]] static void keep_below(Lanes& lanes, const Lanes& indices,
                                                     const Lanes& counts) {
    lanes = indices < counts ? lanes : 0;
  }

  [[gnu::target("avx512bw")]] static unsigned signs(const Vector<int, width>& lanes) {
    return _mm512_cmplt_epi32_mask(reinterpret_cast<__m512i>(lanes), __m512i{});
  }

  [[gnu::target("avx512bw")]] static void add_pairs(__m512& a, const __m512& b) {
    const Vector<int, width> even{0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30};
    a = _mm512_permutex2var_ps(a, reinterpret_cast<__m512i>(even), b) +
        _mm512_permutex2var_ps(a, reinterpret_cast<__m512i>(even + 1), b);
  }

  [[gnu::target("avx512bw")]] static void load_each(Vector<long long, width>& bits,
                                                    const std::array<const void*, 4>& from) {
    const auto* const first = static_cast<const __m128i*>(from[0]);
    bits = _mm512_broadcast_i32x4(_mm_loadu_si128(first));
#pragma GCC unroll 3
    for (unsigned i = 1; i < from.size(); ++i) {
      bits = _mm512_mask_broadcast_i32x4(bits, static_cast<__mmask16>(0xF << 4 * i),
                                         _mm_loadu_si128(static_cast<const __m128i*>(from[i])));
    }
  }

  [[gnu::target("avx512bw")]] static void load_in_order(Vector<long long, width>& words,
                                                        const std::byte* from,
                                                        std::size_t /*apart*/,
                                                        const WordOrder<width>& order) {
    const auto indices = reinterpret_cast<__m512i>(order);
    words = _mm512_maskz_permutexvar_epi16(~_mm512_movepi16_mask(indices), indices,
                                           _mm512_loadu_si512(from));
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

/// One stream gives a Zen 3 about 70% of what three do, prefetched or not. It fills a Zen 5.
[[nodiscard]] inline bool needs_streams() {
  return __builtin_cpu_is("amdfam17h") || __builtin_cpu_is("amdfam19h");
}

/// Non-temporal stores are weakly ordered: without this, another thread may miss them.
inline void finish_streams() { _mm_sfence(); }

/// For each turn of a loop that waits for another thread.
inline void relax() { _mm_pause(); }

}  // namespace saturate
