#pragma once

#include "bench/rows/gpu/matrix_cursor.cuh"
#include "bench/sums/gpu/short_rows.cuh"
#include "bench/sums/gpu/span_walk.cuh"

namespace saturate::rows {

/// Our best row sums on the GPU.
template <class T>
class RowSums {
 public:
  RowSums(const Gpu& gpu, const sums::Matrix& shape)
      : gpu_(gpu), shape_(shape), spans_(gpu, shape) {}

  /// It returns when the sums are in memory.
  void operator()(const T* values, float* sums) const {
    start_short_rows(gpu_, values, shape_, sums) ? gpu_.wait() : spans_(values, sums);
  }

 private:
  const Gpu& gpu_;
  sums::Matrix shape_;
  sums::SpanSums<T, MatrixCursor> spans_;
};

}  // namespace saturate::rows
