// Our best column sums on the GPU.

#include "bench/columns/family.hpp"
#include "bench/columns/gpu/column_sums.cuh"
#include "common/runtime/cuda/each_index.cuh"

namespace saturate::columns {

const Registration registration = variant<Gpu, ColumnSums>({.name = "custom"});

}  // namespace saturate::columns
