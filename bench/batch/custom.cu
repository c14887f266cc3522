// Our best batch: a kernel, or the copy engines for large pieces across the link.

#include "bench/batch/family.cuh"
#include "bench/batch/kernel_batch.cuh"
#include "bench/batch/runtime_batch.cuh"

namespace saturate::batch {
namespace {

// An engine gets more through the link than a kernel does, once a piece far outlasts its start.
constexpr std::size_t least_for_engines = MiB;

/// Enough to fill the link, and no more, since each slows the GPU's other work. Small pieces keep
/// them waiting for the list.
unsigned link_multiprocessors(std::size_t piece) { return piece < 2 * KiB ? 64 : 32; }

std::function<void()> prepare(const Batch& batch) {
  std::optional<unsigned> multiprocessors = batch.multiprocessors;
  if (batch.crosses_link && !multiprocessors) {
    const std::size_t mean = batch.bytes / batch.pieces.size();
    // An engine also starts sooner than a kernel.
    const bool suits_engines = mean >= least_for_engines || batch.pieces.size() <= 2;
    if (suits_engines && RuntimeBatch::missing().empty())
      return RuntimeBatch(batch.gpu, batch.pieces);
    multiprocessors = link_multiprocessors(mean);
  }
  const auto kernel = std::make_shared<KernelBatch>(batch.gpu, batch.bytes, multiprocessors);
  return [kernel, pieces = batch.pieces] { (*kernel)(pieces); };
}

const Everywhere registration(Variant{.name = "custom"}.needing(GpuFeature::host_pointers),
                              prepare);

}  // namespace
}  // namespace saturate::batch
