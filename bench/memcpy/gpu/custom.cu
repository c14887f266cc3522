// Our best copy on the GPU.

#include "bench/memcpy/family.hpp"
#include "bench/memcpy/gpu/vector_copy.cuh"

namespace saturate::copy {
namespace {

const Registration registration = variant<Gpu>({.name = "custom"}, kernel_copy);

}  // namespace
}  // namespace saturate::copy
