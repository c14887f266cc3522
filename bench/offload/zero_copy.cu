// The kernel reads the host memory itself.

#include "bench/offload/family.cuh"
#include "bench/reduce/gpu/tile_sum.cuh"

namespace saturate::offload {
namespace {

template <class T>
class ZeroCopy {
 public:
  explicit ZeroCopy(Link& link) : sum_(link.gpu()) {}

  Sum<T> operator()(Link& /*link*/, std::span<const T> values) { return sum_.of(values); }

 private:
  reduce::TileSum<T> sum_;
};

const Registration registration = reduce::variant<Link, ZeroCopy>(
    Variant{.name = "zero_copy", .role = Role::tuned, .gpu_share = 0}.needing(
        GpuFeature::host_pointers),
    family());

}  // namespace
}  // namespace saturate::offload
