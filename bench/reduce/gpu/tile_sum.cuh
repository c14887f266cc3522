#pragma once

#include "bench/reduce/gpu/tile_reduction.cuh"
#include "bench/reduce/sum.hpp"
#include "common/base/element_type.hpp"

namespace saturate::reduce {

template <class T>
using SumTiling = tiles::Tiling<T, Sum<T>>;

void launch_sum(const Gpu& gpu, const ByType<SumTiling>::Any& tiling);

template <class T>
struct Summing {
  using Value = T;
  using Result = Sum<T>;

  __host__ __device__ static Result none() { return 0; }
  __host__ __device__ static Result combine(Result one, Result other) { return one + other; }
  static void launch(const Gpu& gpu, const SumTiling<T>& tiling) { launch_sum(gpu, tiling); }
};

/// Our best sum on the GPU.
template <class T>
struct TileSum : tiles::Reduction<Summing<T>> {
  explicit TileSum(const Gpu& gpu) : tiles::Reduction<Summing<T>>(gpu) {}
};

}  // namespace saturate::reduce
