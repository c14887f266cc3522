// The kernel reads the host memory itself.

#include "bench/offload/family.cuh"
#include "bench/reduce/gpu/tile_sum.cuh"

namespace saturate::offload {
namespace {

template <class T>
struct ZeroCopy : reduce::TileSum<T> {
  explicit ZeroCopy(Link& link) : reduce::TileSum<T>(link.gpu()) {}
};

const Registration registration =
    variant<ZeroCopy>(Variant{.name = "zero_copy", .role = Role::tuned, .gpu_share = 0}.needing(
        GpuFeature::host_pointers));

}  // namespace
}  // namespace saturate::offload
