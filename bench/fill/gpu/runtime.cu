// The CUDA runtime's own fill.

#include "bench/fill/gpu/runtime.cuh"

namespace saturate::fill {
const Registration registration =
    variant<Gpu>({.name = "runtime", .role = Role::library}, runtime_fill);

}  // namespace saturate::fill
