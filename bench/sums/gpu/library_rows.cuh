#pragma once

#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <cub/device/device_segmented_reduce.cuh>
#include <cuda/std/functional>

#include <algorithm>
#include <type_traits>

#include "bench/sums/shapes.hpp"
#include "common/runtime/cuda/gpu.cuh"
#include "common/runtime/cuda/libraries.cuh"

namespace saturate::sums {

struct BeginOfRow {
  __host__ __device__ std::size_t operator()(std::size_t row) const { return matrix.begin(row); }

  Matrix matrix;
};

[[nodiscard]] inline auto offsets_of(const Matrix& matrix) {
  return thrust::make_transform_iterator(thrust::counting_iterator<std::size_t>(0),
                                         BeginOfRow{matrix});
}
[[nodiscard]] inline const std::size_t* offsets_of(const Ragged& ragged) { return ragged.offsets; }

[[nodiscard]] inline std::size_t longest_row(const Matrix& matrix) { return matrix.length; }
[[nodiscard]] inline std::size_t longest_row(const Ragged& ragged) { return ragged.count; }

/// CUB's best call for row sums.
template <class T, class Shape>
class CubRows {
 public:
  CubRows(const Gpu& gpu, const Shape& shape) : gpu_(gpu), shape_(shape) {}

  void operator()(const T* values, float* sums) {
    // An older CUB counts rows in an int.
    constexpr std::size_t most_rows = 1 << 30;
    // One block takes a whole row, and its threads' floats would stop growing in a longer one.
    constexpr std::size_t longest_for_floats = 1 << 29;
    for (std::size_t row = 0; row < shape_.rows; row += most_rows) {
      const auto rows = static_cast<int>(std::min(most_rows, shape_.rows - row));
      longest_row(shape_) <= longest_for_floats ? launch<float>(native(values), sums, row, rows)
                                                : launch<double>(native(values), sums, row, rows);
    }
    gpu_.wait();
  }

 private:
  template <class Sum, class Value>
  void launch(const Value* values, float* sums, std::size_t row, int rows) {
    using Plus = cuda::std::plus<Sum>;
    scratch_.use(gpu_, [&](void* scratch, std::size_t& bytes) {
#if CUB_VERSION >= 300100
      if constexpr (std::is_same_v<Shape, Matrix> && std::is_same_v<Sum, float>) {
        CUDA_CHECK(cub::DeviceSegmentedReduce::Reduce(
            scratch, bytes, values + shape_.begin(row), sums + row, rows,
            static_cast<int>(shape_.length), Plus(), Sum{}, gpu_.stream()));
        return;
      }
#endif
      auto begins = offsets_of(shape_) + static_cast<std::ptrdiff_t>(row);
#if CUB_VERSION >= 200800
      CUDA_CHECK(cub::DeviceSegmentedReduce::Reduce(scratch, bytes, values, sums + row, rows,
                                                    begins, begins + 1, Plus(), Sum{},
                                                    gpu_.stream()));
#else
      // Its public call would narrow the offsets to an int.
      using Dispatch = cub::DispatchSegmentedReduce<const Value*, float*, decltype(begins),
                                                    decltype(begins), std::int64_t, Plus, Sum>;
      CUDA_CHECK(Dispatch::Dispatch(scratch, bytes, values, sums + row, rows, begins, begins + 1,
                                    Plus(), Sum{}, gpu_.stream()));
#endif
    });
  }

  const Gpu& gpu_;
  Shape shape_;
  CubScratch scratch_;
};

}  // namespace saturate::sums
