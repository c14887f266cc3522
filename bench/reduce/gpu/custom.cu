// Our best sum on the GPU.

#include "bench/reduce/family.hpp"
#include "bench/reduce/gpu/tile_sum.cuh"

namespace saturate::reduce {
namespace {

template <class T>
class Custom {
 public:
  explicit Custom(Gpu& gpu) : sum_(gpu) {}

  Sum<T> operator()(Gpu& /*gpu*/, std::span<const T> values) { return sum_.of(values); }

 private:
  TileSum<T> sum_;
};

const Registration registration = variant<Gpu, Custom>({.name = "custom"});

}  // namespace
}  // namespace saturate::reduce
