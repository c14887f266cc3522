// GPU variants as another project writes them, for the program saturate_outside.

#include <thrust/execution_policy.h>
#include <thrust/reduce.h>
#include <thrust/transform.h>

#include <saturate/saturate.hpp>

namespace {

using saturate::Device;
using saturate::Work;

auto on(const Device& gpu) { return thrust::cuda::par.on(gpu.stream); }

const saturate::SumVariant<double> sum("own", [](Device& gpu, std::span<const double> values) {
  return thrust::reduce(on(gpu), values.data(), values.data() + values.size());
});

struct Flip {
  __host__ __device__ std::int32_t operator()(std::int32_t value) const { return ~value; }
};

struct Larger {
  __host__ __device__ std::int32_t operator()(std::int32_t a, std::int32_t b) const {
    return a > b ? a : b;
  }
};

/// Flips all but the last `Left` values in place.
template <std::size_t Left>
Work flip(Device& gpu, std::span<const std::span<std::int32_t>> arrays) {
  std::int32_t* const begin = arrays[0].data();
  std::int32_t* const end = begin + arrays[0].size();
  return {2 * arrays[0].size_bytes(),
          [=] { thrust::transform(on(gpu), begin, end - Left, begin, Flip()); },
          [=] { return thrust::reduce(on(gpu), begin, end, -1, Larger()) < 0; }};
}

const saturate::WorkVariant<std::int32_t> flips("flip", "own", 1, flip<0>);
const saturate::WorkVariant<std::int32_t> wrong_flips("flip", "drops_one", 1, flip<1>);

}  // namespace
