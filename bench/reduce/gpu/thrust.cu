// thrust::reduce, with an allocator that keeps its scratch space from call to call.

#include <thrust/execution_policy.h>
#include <thrust/reduce.h>
#include <cuda/std/functional>

#include "bench/reduce/family.hpp"
#include "common/runtime/cuda/gpu.cuh"
#include "common/runtime/cuda/libraries.cuh"

namespace saturate::reduce {
namespace {

/// Hands out the same block every time: a reduction holds only one at once.
class KeptScratch {
 public:
  using value_type = char;

  char* allocate(std::ptrdiff_t bytes) {
    if (bytes > capacity_) {
      block_ = device_array<char>(static_cast<std::size_t>(bytes));
      capacity_ = bytes;
    }
    return block_.get();
  }

  void deallocate(char* /*block*/, std::size_t /*bytes*/) {}

 private:
  DeviceArray<char> block_;
  std::ptrdiff_t capacity_ = 0;
};

template <class T>
struct Thrust {
  Sum<T> operator()(std::span<const T> values) {
    // The copy of the result already waits for the stream, so Thrust's own wait is left out.
    const auto* const first = native(values.data());
    return thrust::reduce(thrust::cuda::par_nosync(scratch).on(gpu.stream()), first,
                          first + values.size(), QuickSum<T>{}, cuda::std::plus<QuickSum<T>>());
  }

  Gpu& gpu;
  KeptScratch scratch;
};

const Registration registration = variant<Gpu, Thrust>({.name = "thrust", .role = Role::library});

}  // namespace
}  // namespace saturate::reduce
