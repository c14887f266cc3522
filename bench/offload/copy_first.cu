// Copies all the data to the GPU, then sums it there.

#include "bench/offload/family.cuh"
#include "bench/reduce/gpu/tile_sum.cuh"

namespace saturate::offload {
namespace {

template <class T>
class CopyFirst {
 public:
  explicit CopyFirst(Link& link) : link_(link), sum_(link.gpu()) {}

  void begin(std::span<const T> values) {
    copy_ = &link_.pool().exclusive<OnGpu<T, 1>>(values.size());
  }

  Sum<T> operator()(std::span<const T> values) {
    link_.gpu().start_copy(copy_->data.get(), values.data(), values.size_bytes());
    return sum_(copy_->values());
  }

 private:
  Link& link_;
  reduce::TileSum<T> sum_;
  OnGpu<T, 1>* copy_ = nullptr;
};

const Registration registration =
    variant<CopyFirst>({.name = "copy_first", .role = Role::teaching});

}  // namespace
}  // namespace saturate::offload
