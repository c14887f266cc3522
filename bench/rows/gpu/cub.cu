// cub::DeviceSegmentedReduce, with its scratch space allocated once.

#include "bench/rows/family.hpp"
#include "bench/sums/gpu/library_rows.cuh"
#include "common/runtime/cuda/each_index.cuh"

namespace saturate::rows {
namespace {

template <class T>
using Cub = sums::CubRows<T, Matrix>;

const Registration registration = variant<Gpu, Cub>({.name = "cub", .role = Role::library});

}  // namespace
}  // namespace saturate::rows
