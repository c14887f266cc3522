// Our best row sums on the GPU.

#include "bench/rows/family.hpp"
#include "bench/rows/gpu/row_sums.cuh"
#include "common/runtime/cuda/each_index.cuh"

namespace saturate::rows {

const Registration registration = variant<Gpu, RowSums>({.name = "custom"});

}  // namespace saturate::rows
