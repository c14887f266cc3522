#pragma once

// Row sums for the lengths at which much is written for what is read. A thread takes four rows, so
// that it loads and stores whole vectors, as a copy does.

#include <array>

#include "bench/sums/shapes.hpp"
#include "common/runtime/cuda/gpu.cuh"
#include "common/runtime/cuda/vectors.cuh"

namespace saturate::sums {
namespace short_rows {

constexpr unsigned block_threads = 128;

template <class T>
struct alignas(4 * sizeof(T)) Four {
  T values[4];
};

/// A thread with less than a vector to load would leave too little in flight.
template <class T, unsigned Length>
constexpr unsigned turns = Length * sizeof(Four<T>) < vector_bytes ? 2 : 1;

template <class T, unsigned Length>
__global__ void __launch_bounds__(block_threads)
    sum_fours(const T* __restrict__ values, std::size_t rows, float* __restrict__ sums) {
  const std::size_t first =
      std::size_t{blockIdx.x} * turns<T, Length> * block_threads + threadIdx.x;
  Four<T> loaded[turns<T, Length>][Length];
#pragma unroll
  for (unsigned turn = 0; turn < turns<T, Length>; ++turn) {
    const std::size_t four = first + turn * block_threads;
    for (unsigned i = 0; i < Length; ++i) {
      if (four < rows / 4)
        loaded[turn][i] = reinterpret_cast<const Four<T>*>(values)[four * Length + i];
    }
  }
#pragma unroll
  for (unsigned turn = 0; turn < turns<T, Length>; ++turn) {
    float own[4]{};
#pragma unroll
    for (unsigned i = 0; i < 4 * Length; ++i) own[i / Length] += loaded[turn][i / 4].values[i % 4];
    const std::size_t four = first + turn * block_threads;
    if (four < rows / 4)
      __stcs(reinterpret_cast<float4*>(sums) + four, {own[0], own[1], own[2], own[3]});
  }
  if (const std::size_t row = rows / 4 * 4 + first; row < rows) {
    float sum = 0;
    for (unsigned i = 0; i < Length; ++i) sum += values[row * Length + i];
    sums[row] = sum;
  }
}

template <class T, unsigned Length>
void start(const Gpu& gpu, const T* values, std::size_t rows, float* sums) {
  const std::size_t blocks = divide_up(rows, 4 * turns<T, Length> * block_threads);
  sum_fours<T, Length><<<blocks, block_threads, 0, gpu.stream()>>>(values, rows, sums);
}

}  // namespace short_rows

/// Starts the sums if the rows are short and both buffers are aligned, and tells whether it has.
template <class T>
[[nodiscard]] bool start_short_rows(const Gpu& gpu, const T* values, const Matrix& shape,
                                    float* sums) {
  using namespace short_rows;
  constexpr std::array starts{start<T, 1>, start<T, 2>, start<T, 3>, start<T, 4>};
  if (shape.length > starts.size() || bytes_to_alignment(values, sizeof(Four<T>)) != 0 ||
      bytes_to_alignment(sums, vector_bytes) != 0) {
    return false;
  }
  starts[shape.length - 1](gpu, values, shape.rows, sums);
  return true;
}

}  // namespace saturate::sums
