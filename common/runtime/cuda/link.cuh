#pragma once

#include <memory>
#include <span>

#include "common/runtime/cpu/host_buffer.hpp"
#include "common/runtime/cpu/team.hpp"
#include "common/runtime/cuda/gpu.cuh"

namespace saturate {

/// What a variant that crosses the link runs on: the row's GPU, threads, and host memory on the
/// GPU's NUMA node. As a Memory, it gives pinned buffers.
class Link : public Memory {
 public:
  explicit Link(Stage& stage);

  [[nodiscard]] Stage& stage() const { return stage_; }
  [[nodiscard]] Gpu& gpu() const { return gpu_; }

  /// The row's threads if it names a count, else some on the CPUs next to the GPU.
  [[nodiscard]] Team& team() { return team_; }

  [[nodiscard]] HostMemory& pageable() { return pageable_; }

  [[nodiscard]] std::unique_ptr<Buffer> allocate(std::size_t size, std::size_t offset) override;

 private:
  Stage& stage_;
  Team team_;
  Gpu& gpu_;
  HostMemory pageable_;
};

/// Keeps host memory page-locked, and mapped for the GPU at the same address.
using Pinning = std::unique_ptr<std::byte, CudaDeleter<cudaHostUnregister>>;

[[nodiscard]] Pinning pin(std::span<std::byte> pages);

}  // namespace saturate
