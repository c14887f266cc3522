// cub::DeviceSegmentedReduce, with its scratch space allocated once.

#include "bench/ragged/family.hpp"
#include "bench/sums/gpu/library_rows.cuh"
#include "common/runtime/cuda/each_index.cuh"

namespace saturate::ragged {
namespace {

template <class T>
using Cub = sums::CubRows<T, Ragged>;

const Registration registration = variant<Gpu, Cub>({.name = "cub", .role = Role::library});

}  // namespace
}  // namespace saturate::ragged
