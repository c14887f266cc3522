// thrust::transform, which allocates nothing.

#include <thrust/execution_policy.h>
#include <thrust/transform.h>

#include "bench/triad/family.hpp"
#include "common/runtime/cuda/gpu.cuh"

namespace saturate::triad {
namespace {

template <class T>
struct AddScaled {
  T scalar;

  __host__ __device__ T operator()(T b, T c) const { return b + scalar * c; }
};

struct ThrustTriad {
  template <class T>
  void operator()(Gpu& gpu, const Operands<T>& operands) const {
    const auto [a, b, c, scalar] = operands;
    thrust::transform(thrust::cuda::par_nosync.on(gpu.stream()), b.data(), b.data() + b.size(),
                      c.data(), a.data(), AddScaled<T>{scalar});
    gpu.wait();
  }
};

const Registration registration =
    variant<Gpu>({.name = "thrust", .role = Role::library}, ThrustTriad());

}  // namespace
}  // namespace saturate::triad
