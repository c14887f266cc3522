// Our best copy: one 16-byte store to a thread, in small blocks. A misaligned source is read as
// aligned vectors and shifted into place, so it keeps the wide accesses.

#include "bench/memcpy/family.hpp"
#include "common/cuda/gpu.cuh"
#include "common/cuda/vectors.cuh"

namespace saturate::copy {
namespace {

constexpr unsigned block_threads = 128;

/// The 16 bytes that start `shift` bytes into `aligned[0]`.
__device__ uint4 load_shifted(const uint4* aligned, unsigned shift) {
  const uint4 low = __ldg(aligned);
  if (shift == 0) return low;
  const uint4 high = __ldg(aligned + 1);
  const auto join = [bits = 8 * (shift % 4)](unsigned a, unsigned b, unsigned c, unsigned d,
                                             unsigned e) {
    return uint4{__funnelshift_r(a, b, bits), __funnelshift_r(b, c, bits),
                 __funnelshift_r(c, d, bits), __funnelshift_r(d, e, bits)};
  };
  if (shift < 4) return join(low.x, low.y, low.z, low.w, high.x);
  if (shift < 8) return join(low.y, low.z, low.w, high.x, high.y);
  if (shift < 12) return join(low.z, low.w, high.x, high.y, high.z);
  return join(low.w, high.x, high.y, high.z, high.w);
}

__global__ void __launch_bounds__(block_threads)
    copy_vectors(std::byte* to, const std::byte* from, Vectors vectors, unsigned shift) {
  if (const std::size_t i = grid_index(); i < vectors.count) {
    const auto* const source = reinterpret_cast<const uint4*>(from + vectors.head - shift);
    __stcs(reinterpret_cast<uint4*>(to + vectors.head) + i, load_shifted(source + i, shift));
  }
  vectors.for_each_edge<std::byte>([&](std::size_t position) { to[position] = from[position]; });
}

void custom_copy(Gpu& gpu, Target to, Source from) {
  // Shifted loads reach up to a vector before and after their own, which must be in the source.
  const bool shifted =
      bytes_to_alignment(from.data(), vector_bytes) != bytes_to_alignment(to.data(), vector_bytes);
  const Vectors vectors(to.data(), to.size(), shifted ? vector_bytes : 0);
  const auto shift = static_cast<unsigned>(
      reinterpret_cast<std::uintptr_t>(from.data() + vectors.head) % vector_bytes);
  copy_vectors<<<vectors.blocks(block_threads), block_threads, 0, gpu.stream()>>>(
      to.data(), from.data(), vectors, shift);
  gpu.wait();
}

const Registration registration = variant<Gpu>({.name = "custom"}, custom_copy);

}  // namespace
}  // namespace saturate::copy
