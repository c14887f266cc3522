// Takes the place of find_gpus.cu in a build without CUDA.

#include "common/machine/gpus.hpp"

namespace saturate {

Gpus find_gpus() { return {{}, "this build has no CUDA (it needs nvcc 12 or later)"}; }

std::optional<std::size_t> free_gpu_memory(int /*device*/) { return std::nullopt; }

}  // namespace saturate
