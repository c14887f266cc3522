// The CUDA runtime's own copy.

#include "bench/memcpy/family.hpp"
#include "bench/memcpy/gpu/runtime_copy.cuh"

namespace saturate::copy {
const Registration registration =
    variant<Gpu>({.name = "runtime", .role = Role::library}, runtime_copy);

}  // namespace saturate::copy
