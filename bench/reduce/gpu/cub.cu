// cub::DeviceReduce, with its scratch space allocated once and the same way back to the host as
// our own kernel has.

#include <cub/device/device_reduce.cuh>

#include <cstdint>
#include <limits>

#include "bench/reduce/family.hpp"
#include "common/runtime/cuda/mailbox.cuh"

namespace saturate::reduce {
namespace {

template <class T>
class Cub {
 public:
  Cub(Gpu& gpu, std::size_t bytes) : stream_(gpu.stream()), result_(gpu, 1) {
    // Without scratch space, this only asks how much it needs.
    launch(nullptr, bytes / sizeof(T));
    scratch_ = device_array<std::byte>(scratch_bytes_);
  }

  Sum<T> operator()(std::span<const T> values) {
    launch(values.data(), values.size());
    return result_.receive(0);
  }

 private:
  void launch(const T* values, std::size_t count) {
    const auto sum = [&](auto typed_count) {
      CUDA_CHECK(cub::DeviceReduce::Sum(scratch_.get(), scratch_bytes_, values, result_.open(1),
                                        typed_count, stream_));
    };
    // The count's type sets the width of CUB's index arithmetic.
    if (count <= std::numeric_limits<std::int32_t>::max()) {
      sum(static_cast<std::int32_t>(count));
    } else {
      sum(count);
    }
  }

  cudaStream_t stream_;
  DeviceArray<std::byte> scratch_;
  std::size_t scratch_bytes_ = 0;
  Mailbox<QuickSum<T>> result_;
};

const Registration registration = variant<Gpu, Cub>({.name = "cub", .role = Role::library});

}  // namespace
}  // namespace saturate::reduce
