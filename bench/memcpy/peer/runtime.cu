// The CUDA runtime's copy from one GPU to another: direct if they can reach each other, else
// through the host. It counts each byte once.

#include "bench/memcpy/family.hpp"
#include "common/runtime/cuda/gpu.cuh"

namespace saturate::copy {
namespace {

void open_to(const Gpu& gpu, const Gpu& peer) {
  if (gpu.device() == peer.device()) return;
  int reachable = 0;
  CUDA_CHECK(cudaDeviceCanAccessPeer(&reachable, gpu.device(), peer.device()));
  if (reachable == 0) return;
  gpu.make_current();
  const cudaError_t status = cudaDeviceEnablePeerAccess(peer.device(), 0);
  // Either error leaves a copy that works: a GPU has at most 8 peers, unless through NVSwitch.
  if (status != cudaSuccess && status != cudaErrorPeerAccessAlreadyEnabled &&
      status != cudaErrorTooManyPeers)
    throw_cuda_error(status, "cudaDeviceEnablePeerAccess", __FILE__, __LINE__);
  cudaGetLastError();
}

struct Pair {
  explicit Pair(const Stage& stage) : from(stage, 0), to(stage, 1), route(stage, from, to) {
    open_to(from, to);
    open_to(to, from);
  }

  void copy(Target target, Source source) const {
    from.make_current();
    CUDA_CHECK(cudaMemcpyPeerAsync(target.data(), to.device(), source.data(), from.device(),
                                   source.size(), from.stream()));
    from.wait();
  }

  Gpu from;
  Gpu to;
  Route route;
};

std::unique_ptr<Workload> set_up(Stage& stage) {
  const Pair& pair = stage.shared<Pair>();
  return workload([&]() -> const Route& { return pair.route; },
                  std::bind_front(&Pair::copy, &pair));
}

constexpr Place place{
    .name = "peer", .bound = Bound::peer_link, .threads = Threads::none, .gpus = GpuSets::pairs};

const Registration registration({{.name = "memcpy", .place = place, .typed = false, .buffers = 1},
                                 {.name = "runtime"},
                                 set_up});

}  // namespace
}  // namespace saturate::copy
