// One kernel whose threads each move a vector both ways, so the directions run in step from start
// to end. Two kernels would starve each other by turns.

#include <algorithm>

#include "bench/memcpy/duplex/family.cuh"
#include "bench/memcpy/gpu/vector_copy.cuh"
#include "common/runtime/cuda/event.cuh"

namespace saturate::duplex {
namespace {

using copy::VectorCopy;

constexpr unsigned block_threads = 256;

__global__ void __launch_bounds__(block_threads) copy_both_ways(VectorCopy up, VectorCopy down) {
  down(grid_index());
  up(grid_index());
}

class Kernel {
 public:
  explicit Kernel(Link& link) : gpu_(link.gpu()) {}

  Times operator()(const Route& to_gpu, const Route& to_host) {
    const VectorCopy up(to_gpu.to(), to_gpu.from());
    const VectorCopy down(to_host.to(), to_host.from());
    const unsigned blocks = std::max(up.blocks(block_threads), down.blocks(block_threads));
    start_.record(gpu_);
    copy_both_ways<<<blocks, block_threads, 0, gpu_.stream()>>>(up, down);
    stop_.record(gpu_);
    gpu_.wait();
    const double seconds = stop_.seconds_since(start_);
    return {seconds, seconds};
  }

 private:
  Gpu& gpu_;
  Event start_{/*timed=*/true};
  Event stop_{/*timed=*/true};
};

const Registration registration =
    variant<Kernel>(Variant{.name = "kernel"}.needing(GpuFeature::host_pointers));

}  // namespace
}  // namespace saturate::duplex
