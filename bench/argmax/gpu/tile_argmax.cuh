#pragma once

#include "bench/argmax/largest.hpp"
#include "bench/reduce/gpu/tile_walk.cuh"

namespace saturate::argmax {

namespace tiles = reduce::tiles;

/// Narrow values are compared several to an instruction.
template <class T>
__device__ __forceinline__ Number<T> largest_in(const tiles::Share& share) {
  unsigned words[sizeof share / sizeof(unsigned)];
  memcpy(words, &share, sizeof share);
  if constexpr (std::is_same_v<T, std::uint8_t>) {
    // A pair of bytes compares as its upper one does.
    unsigned pairs = 0;
    for (const unsigned word : words) pairs = __vmaxu2(pairs, __vmaxu2(word, word << 8));
    return max(pairs >> 24, pairs >> 8 & 0xFF);
  } else if constexpr (sizeof(T) == 2) {
    unsigned greatest_signed = words[0];
    unsigned least = words[0];
    unsigned greatest = words[0];
    for (const unsigned word : words) {
      greatest_signed = __vmaxs2(greatest_signed, word);
      least = __vminu2(least, word);
      greatest = __vmaxu2(greatest, word);
    }
    return largest_by_bits<T>(__vmaxs2(greatest_signed, greatest_signed << 16) >> 16,
                              __vminu2(least, least << 16) >> 16,
                              __vmaxu2(greatest, greatest << 16) >> 16);
  } else {
    T values[sizeof share / sizeof(T)];
    memcpy(values, &share, sizeof share);
    T largest = values[0];
    for (const T value : values) largest = exceeds(value, largest) ? value : largest;
    return largest;
  }
}

template <class T>
constexpr std::uint64_t lowest_bits() {
  if constexpr (std::is_integral_v<T>) {
    return static_cast<BitsOf<T>>(std::numeric_limits<T>::min());
  } else {
    return FloatBits<T>::sign | FloatBits<T>::infinity;
  }
}

/// The tile walk's operator for an argmax. A thread keeps its best share, and looks for the index
/// in it only at the end, so that the speed does not depend on the data.
template <class T>
struct Searching {
  using Value = T;
  using Result = Largest;
  static constexpr std::uint64_t padding = repeated<T>(lowest_bits<T>());

  __host__ __device__ static Largest none() { return nothing(); }
  __host__ __device__ static Largest combine(Largest one, Largest other) {
    return first_largest(one, other);
  }

  static void launch(const Gpu& gpu, const tiles::Tiling<T, Largest>& tiling) {
    tiles::launch(gpu, tiling, Searching());
  }

  __device__ void add(T value, std::size_t index) {
    in_edges = first_largest(in_edges, {static_cast<double>(value), index});
  }

  __device__ void add(const tiles::Share& share, std::size_t index) {
    const Number<T> value = largest_in<T>(share);
    if (best_index != SIZE_MAX && !exceeds(value, best_value)) return;
    best_share = share;
    best_value = value;
    best_index = index;
  }

  __device__ Largest result() const {
    constexpr unsigned per_vector = Unpacked<T>::count;
    unsigned first = 0;
#pragma unroll
    for (int load = tiles::loads_in_flight - 1; load >= 0; --load) {
      const Unpacked<T> vector(best_share.vectors[load]);
#pragma unroll
      for (int i = per_vector - 1; i >= 0; --i) {
        if (!exceeds(best_value, +vector.values[i]))
          first = load * tiles::block_threads * per_vector + i;
      }
    }
    return first_largest(in_edges, {static_cast<double>(best_value), best_index + first});
  }

  Largest in_edges = nothing();
  tiles::Share best_share{};
  Number<T> best_value{};
  std::size_t best_index = SIZE_MAX;
};

/// Our best argmax on the GPU. There must be at least one value.
template <class T>
struct TileArgmax : tiles::Reduction<Searching<T>> {
  explicit TileArgmax(const Gpu& gpu) : tiles::Reduction<Searching<T>>(gpu) {}
};

}  // namespace saturate::argmax
