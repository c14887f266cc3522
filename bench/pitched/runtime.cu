// cudaMemcpy2DAsync.

#include "bench/pitched/family.cuh"
#include "bench/pitched/pack.cuh"

namespace saturate::pitched {
namespace {

std::function<void()> prepare(const Ends& ends, const Rows& rows) {
  return [&ends, rows] { runtime_pack(ends.gpu, ends.to(), rows); };
}

const Everywhere registration({.name = "runtime", .role = Role::library}, prepare);

}  // namespace
}  // namespace saturate::pitched
