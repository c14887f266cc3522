// Neither Thrust nor CUB has a call for column sums. Thrust's nearest is to tabulate them, which
// reads neighbouring columns together. Too few columns to fill the GPU are first summed in bands.

#include <thrust/execution_policy.h>
#include <thrust/tabulate.h>

#include <algorithm>

#include "bench/columns/family.hpp"
#include "common/runtime/cuda/each_index.cuh"

namespace saturate::columns {
namespace {

template <class T>
struct SumOfEveryNth {
  __device__ float operator()(std::size_t first) const {
    float sum = 0;
    for (std::size_t index = first; index < count; index += step) sum += values[index];
    return sum;
  }

  const T* values;
  std::size_t count;
  std::size_t step;
};

template <class T>
class Thrust {
 public:
  Thrust(Gpu& gpu, const Matrix& shape) : gpu_(gpu), shape_(shape) {
    if (const std::size_t bands = bands_of(shape.rows); bands > 1)
      scratch_ = device_array<float>(2 * bands * shape.length);
  }

  void operator()(const T* values, float* sums) const {
    sum(values, shape_.rows, scratch_.get(), sums);
    gpu_.wait();
  }

 private:
  [[nodiscard]] std::size_t bands_of(std::size_t rows) const {
    const std::size_t sums_at_once = 4096 * gpu_.multiprocessors();
    return std::clamp<std::size_t>(sums_at_once / shape_.length, 1, divide_up(rows, 32));
  }

  template <class Value>
  void sum(const Value* values, std::size_t rows, float* scratch, float* sums) const {
    const std::size_t bands = bands_of(rows);
    const std::size_t count = bands * shape_.length;
    float* const to = bands == 1 ? sums : scratch;
    thrust::tabulate(thrust::cuda::par_nosync.on(gpu_.stream()), to, to + count,
                     SumOfEveryNth<Value>{values, rows * shape_.length, count});
    if (bands > 1) sum<float>(to, bands, to + count, sums);
  }

  Gpu& gpu_;
  Matrix shape_;
  DeviceArray<float> scratch_;
};

const Registration registration = variant<Gpu, Thrust>({.name = "thrust", .role = Role::library});

}  // namespace
}  // namespace saturate::columns
