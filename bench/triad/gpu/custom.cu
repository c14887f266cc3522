// Our best triad: one 16-byte vector of each array to a thread, as in the copy.

#include "bench/triad/family.hpp"
#include "common/cuda/gpu.cuh"
#include "common/cuda/vectors.cuh"

namespace saturate::triad {
namespace {

constexpr unsigned block_threads = 1024;

template <class T, std::size_t Alignment>
struct alignas(Alignment) Lanes {
  T values[vector_bytes / sizeof(T)];
};

/// The vectors are aligned in `a`. `Alignment` is what that leaves of it in `b` and `c`.
template <class T, std::size_t Alignment>
__global__ void __launch_bounds__(block_threads)
    triad_vectors(T* __restrict__ a, const T* __restrict__ b, const T* __restrict__ c, T scalar,
                  Vectors vectors) {
  if (const std::size_t i = grid_index(); i < vectors.count) {
    const std::size_t first = (vectors.head + i * vector_bytes) / sizeof(T);
    const auto addend = *reinterpret_cast<const Lanes<T, Alignment>*>(b + first);
    const auto factor = *reinterpret_cast<const Lanes<T, Alignment>*>(c + first);
    Lanes<T, vector_bytes> result;
    for (std::size_t lane = 0; lane < vector_bytes / sizeof(T); ++lane) {
      result.values[lane] = addend.values[lane] + scalar * factor.values[lane];
    }
    *reinterpret_cast<Lanes<T, vector_bytes>*>(a + first) = result;
  }
  vectors.for_each_edge<T>([&](std::size_t position) {
    const std::size_t i = position / sizeof(T);
    a[i] = b[i] + scalar * c[i];
  });
}

struct CustomTriad {
  template <class T>
  void operator()(Gpu& gpu, const Operands<T>& operands) const {
    const auto [a, b, c, scalar] = operands;
    const auto phase = [](const T* data) { return bytes_to_alignment(data, vector_bytes); };
    const bool aligned = phase(b.data()) == phase(a.data()) && phase(c.data()) == phase(a.data());
    const auto kernel = aligned ? triad_vectors<T, vector_bytes> : triad_vectors<T, sizeof(T)>;
    const Vectors vectors(a.data(), a.size_bytes());
    kernel<<<vectors.blocks(block_threads), block_threads, 0, gpu.stream()>>>(
        a.data(), b.data(), c.data(), scalar, vectors);
    gpu.wait();
  }
};

const Registration registration = variant<Gpu>({.name = "custom"}, CustomTriad());

}  // namespace
}  // namespace saturate::triad
