#pragma once

#include "bench/reduce/gpu/tile_sum.cuh"
#include "bench/reduce/gpu/tile_walk.cuh"

namespace saturate::reduce {

/// What a sum does to an array of values before it adds them: nothing.
struct AsTheyAre {
  template <class Values>
  __device__ void operator()(Values& /*values*/) const {}
};

/// The tile walk's operator for a sum.
template <class T, class Work = AsTheyAre>
struct Adding : Summing<T> {
  static constexpr std::uint64_t padding = 0;

  __device__ void add(T value, std::size_t /*index*/) {
    T values[]{value};
    work(values);
    sum += values[0];
  }

  __device__ void add(const tiles::Share& share, std::size_t /*index*/) { sum += sum_of(share); }
  __device__ Sum<T> result() const { return sum; }

  /// A float passes through at most 7 + 3 roundings here before it reaches a double: under 1e-6,
  /// at any length.
  __device__ __forceinline__ QuickSum<T> sum_of(const tiles::Share& share) const {
    if constexpr (std::is_same_v<T, std::uint8_t>) {
      unsigned total = 0;
      for (const uint4& vector : share.vectors) {
        for (const unsigned word : Unpacked<unsigned>(vector).values)
          total = __dp4a(word, 0x0101'0101U, total);
      }
      return total;
    } else {
      constexpr unsigned per_vector = Unpacked<T>::count;
      T values[tiles::loads_in_flight * per_vector];
      memcpy(values, &share, sizeof share);
      work(values);
      QuickSum<T> total{};
#pragma unroll
      for (unsigned load = 0; load < tiles::loads_in_flight; ++load) {
        QuickSum<T> vector_sum{};
        for (unsigned i = 0; i < per_vector; ++i) vector_sum += values[load * per_vector + i];
        total += vector_sum;
      }
      return total;
    }
  }

  Work work;
  Sum<T> sum = 0;
};

}  // namespace saturate::reduce
