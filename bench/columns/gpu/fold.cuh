#pragma once

// Column sums of a small matrix, such as the partial sums of a large one.

#include <algorithm>
#include <bit>

#include "common/runtime/cuda/gpu.cuh"

namespace saturate::columns {

/// Rows of `length` values that lie `pitch` values apart.
class Fold {
 public:
  static constexpr unsigned block_threads = 256;

  Fold(std::size_t its_rows, std::size_t its_length, std::size_t its_pitch)
      : rows(its_rows), length(its_length), pitch(its_pitch) {
    const std::size_t narrowest = std::min<std::size_t>(std::bit_ceil(length), 8);  // a sector
    down = static_cast<unsigned>(
        std::min(std::bit_ceil(divide_up(rows, 8)), block_threads / narrowest));
    bands = static_cast<unsigned>(divide_up(rows, down * rows_of_thread));
  }

  std::size_t rows;
  std::size_t length;
  std::size_t pitch;
  unsigned down;   // a block's threads on each column
  unsigned bands;  // the blocks on each column, and so the rows of sums that a launch leaves

 private:
  static constexpr unsigned rows_of_thread = 32;
};

template <class T>
__global__ void __launch_bounds__(Fold::block_threads)
    fold_bands(const T* __restrict__ values, Fold fold, float* __restrict__ sums) {
  __shared__ float parts[Fold::block_threads];
  const unsigned thread = threadIdx.y * blockDim.x + threadIdx.x;
  const std::size_t column = grid_index();
  float sum = 0;
  if (column < fold.length) {
#pragma unroll 8
    for (std::size_t row = blockIdx.y * fold.down + threadIdx.y; row < fold.rows;
         row += fold.bands * fold.down) {
      sum += values[row * fold.pitch + column];
    }
  }
  parts[thread] = sum;
  for (unsigned half = Fold::block_threads / 2; half >= blockDim.x; half /= 2) {
    __syncthreads();
    if (thread < half) parts[thread] += parts[thread + half];
  }
  if (threadIdx.y == 0 && column < fold.length)
    sums[blockIdx.y * fold.length + column] = parts[thread];
}

/// `scratch` needs room for twice `fold.bands` rows.
template <class T>
void start_fold(const Gpu& gpu, const T* values, const Fold& fold, float* scratch, float* sums) {
  const dim3 block(Fold::block_threads / fold.down, fold.down);
  const dim3 grid(static_cast<unsigned>(divide_up(fold.length, block.x)), fold.bands);
  fold_bands<<<grid, block, 0, gpu.stream()>>>(values, fold, fold.bands == 1 ? sums : scratch);
  if (fold.bands == 1) return;
  start_fold<float>(gpu, scratch, Fold(fold.bands, fold.length, fold.length),
                    scratch + fold.bands * fold.length, sums);
}

}  // namespace saturate::columns
