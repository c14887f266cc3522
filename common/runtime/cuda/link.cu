#include "common/runtime/cuda/link.cuh"

namespace saturate {
namespace {

std::vector<unsigned> cpus_of(const Stage& stage) {
  if (!stage.cpus().empty()) return stage.cpus();
  if (const auto threads = stage.config().threads) return stage.machine().topology.spread(*threads);
  return stage.machine().cpus_near(stage.config().devices).front();
}

/// Registered rather than from cudaHostAlloc, which gives neither huge pages nor a choice of node.
class PinnedBuffer : public HostBuffer {
 public:
  PinnedBuffer(HostMemory& memory, std::size_t size, std::size_t offset)
      : HostBuffer(memory, size, offset), pinning_(pin(pages())) {}

 private:
  Pinning pinning_;
};

}  // namespace

Link::Link(Stage& stage)
    : stage_(stage),
      team_(stage.machine().topology, cpus_of(stage)),
      gpu_(stage.shared<Gpu>()),
      pageable_(stage.machine(), team_, stage.machine().gpu(gpu_.device()).link.numa_node) {}

std::unique_ptr<Buffer> Link::allocate(std::size_t size, std::size_t offset) {
  return std::make_unique<PinnedBuffer>(pageable_, size, offset);
}

Pinning pin(std::span<std::byte> pages) {
  CUDA_CHECK(cudaHostRegister(pages.data(), pages.size(), cudaHostRegisterMapped));
  return Pinning(pages.data());
}

}  // namespace saturate
