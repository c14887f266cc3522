#include "bench/pitched/pack.cuh"

#include <algorithm>
#include <cstdint>

#include "common/runtime/cuda/unaligned.cuh"

namespace saturate::pitched {
namespace {

constexpr unsigned block_threads = 256;

/// The vector that starts `column` bytes into `row`. Each of its `Unit`s lies within one row.
template <class Unit>
__device__ uint4 gather(const std::byte* row, unsigned column, unsigned width, unsigned pitch) {
  if (column + vector_bytes <= width) return UnalignedLoad(row + column).value();
  Unit units[Unpacked<Unit>::count];
#pragma unroll
  for (Unit& unit : units) {
    unit = __ldg(reinterpret_cast<const Unit*>(row + column));
    column += sizeof(Unit);
    if (column != width) continue;
    column = 0;
    row += pitch;
  }
  uint4 vector;
  memcpy(&vector, units, vector_bytes);
  return vector;
}

template <class Unit>
__global__ void __launch_bounds__(block_threads)
    pack_vectors(std::byte* to, Vectors vectors, Rows rows) {
  const auto width = static_cast<unsigned>(rows.width);
  if (grid_index() < vectors.count) {
    const std::size_t position = vectors.head + grid_index() * vector_bytes;
    const std::size_t row = position / width;
    __stcs(
        reinterpret_cast<uint4*>(to + position),
        gather<Unit>(rows.first + row * rows.pitch, static_cast<unsigned>(position - row * width),
                     width, static_cast<unsigned>(rows.pitch)));
  }
  vectors.for_each_edge<std::byte>([&](std::size_t position) {
    to[position] = rows.first[position / width * rows.pitch + position % width];
  });
}

}  // namespace

void kernel_pack(const Gpu& gpu, std::byte* to, const Rows& rows) {
  const Vectors vectors(to, rows.bytes());
  const std::size_t bits = misalignment(rows.first) | misalignment(to) | rows.width | rows.pitch;
  const auto kernel = bits % 8 == 0   ? pack_vectors<uint2>
                      : bits % 4 == 0 ? pack_vectors<unsigned>
                      : bits % 2 == 0 ? pack_vectors<unsigned short>
                                      : pack_vectors<unsigned char>;
  kernel<<<vectors.blocks(block_threads), block_threads, 0, gpu.stream()>>>(to, vectors, rows);
  gpu.wait();
}

void runtime_pack(const Gpu& gpu, std::byte* to, const Rows& rows) {
  CUDA_CHECK(cudaMemcpy2DAsync(to, rows.width, rows.first, rows.pitch, rows.width, rows.count,
                               cudaMemcpyDefault, gpu.stream()));
  gpu.wait();
}

}  // namespace saturate::pitched
