// memcpy/gpu/bytewise: the Device parameter makes it a GPU variant.

#include <saturate/saturate.hpp>

namespace {

__global__ void copy_bytes(std::byte* to, const std::byte* from, std::size_t count) {
  const std::size_t stride = gridDim.x * blockDim.x;
  for (std::size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += stride)
    to[i] = from[i];
}

void bytewise_copy(saturate::Device& gpu, std::span<std::byte> to,
                   std::span<const std::byte> from) {
  copy_bytes<<<8 * gpu.multiprocessors, 256, 0, gpu.stream>>>(to.data(), from.data(), to.size());
}

const saturate::CopyVariant variant("bytewise", bytewise_copy);

}  // namespace
