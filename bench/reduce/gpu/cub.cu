// cub::DeviceReduce, with its scratch space allocated once and the same way back to the host as
// our own kernel has.

#include <cub/device/device_reduce.cuh>

#include <cuda/std/functional>

#include <cstdint>
#include <limits>

#include "bench/reduce/family.hpp"
#include "common/runtime/cuda/libraries.cuh"
#include "common/runtime/cuda/mailbox.cuh"

namespace saturate::reduce {
namespace {

template <class T>
class Cub {
 public:
  explicit Cub(Gpu& gpu) : gpu_(gpu), result_(gpu, 1) {}

  Sum<T> operator()(std::span<const T> values) {
    // The count's type sets the width of CUB's index arithmetic.
    if (values.size() <= std::numeric_limits<std::int32_t>::max()) {
      launch(values.data(), static_cast<std::int32_t>(values.size()));
    } else {
      launch(values.data(), values.size());
    }
    return result_.receive(0);
  }

 private:
  template <class Count>
  void launch(const T* values, Count count) {
    scratch_.use(gpu_, [&](void* scratch, std::size_t& bytes) {
      CUDA_CHECK(cub::DeviceReduce::Reduce(scratch, bytes, native(values), result_.open(1), count,
                                           cuda::std::plus<QuickSum<T>>(), QuickSum<T>{},
                                           gpu_.stream()));
    });
  }

  const Gpu& gpu_;
  CubScratch scratch_;
  Mailbox<QuickSum<T>> result_;
};

const Registration registration = variant<Gpu, Cub>({.name = "cub", .role = Role::library});

}  // namespace
}  // namespace saturate::reduce
