// cudaMemcpyBatchAsync.

#include "bench/batch/family.cuh"
#include "bench/batch/runtime_batch.cuh"

namespace saturate::batch {
namespace {

std::function<void()> prepare(const Batch& batch) { return RuntimeBatch(batch.gpu, batch.pieces); }

Variant runtime() {
  Variant variant{.name = "runtime", .role = Role::library};
  variant.missing = RuntimeBatch::missing;
  return variant;
}

const Everywhere registration(runtime(), prepare);

}  // namespace
}  // namespace saturate::batch
