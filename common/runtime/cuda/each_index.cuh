#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>

#include "common/runtime/cuda/gpu.cuh"

// Plain loops for writing data and checking results. cpu/each_index.hpp has the same for a team.
namespace saturate {
namespace each_index {

constexpr unsigned block_threads = 256;

using Index = unsigned long long;  // what atomicMin takes

[[nodiscard]] inline unsigned blocks(const Gpu& gpu) { return 8 * gpu.multiprocessors(); }

template <class Visit>
__global__ void visit_all(std::size_t count, Visit visit) {
  for (std::size_t index = grid_index(); index < count; index += grid_size()) visit(index);
}

template <class Test>
__global__ void find_first(std::size_t count, Test test, Index* first) {
  for (std::size_t index = grid_index(); index < count; index += grid_size()) {
    if (!test(index)) continue;
    atomicMin(first, Index{index});
    return;
  }
}

}  // namespace each_index

/// The first index below `count` that passes the test. It tests all of them if none does.
template <class Test>
std::optional<std::size_t> find_index(const Gpu& gpu, std::size_t count, const Test& test) {
  using namespace each_index;
  gpu.make_current();
  const auto first = device_array<Index>(1);
  CUDA_CHECK(cudaMemsetAsync(first.get(), 0xFF, sizeof(Index), gpu.stream()));
  find_first<<<blocks(gpu), block_threads, 0, gpu.stream()>>>(count, test, first.get());
  Index index = 0;
  gpu.start_copy(&index, first.get(), sizeof index);
  gpu.wait();
  return index < count ? std::optional<std::size_t>(index) : std::nullopt;
}

template <class Visit>
void for_each_index(const Gpu& gpu, std::size_t count, const Visit& visit) {
  using namespace each_index;
  gpu.make_current();
  visit_all<<<blocks(gpu), block_threads, 0, gpu.stream()>>>(count, visit);
  gpu.wait();
}

}  // namespace saturate
