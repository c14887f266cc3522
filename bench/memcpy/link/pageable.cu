// cudaMemcpy with ordinary memory, which the driver moves through a pinned buffer of its own.

#include "bench/memcpy/gpu/runtime_copy.cuh"
#include "bench/memcpy/link/transfer.cuh"

namespace saturate::copy {
const BothWays registration({.name = "pageable", .role = Role::library},
                            transfer_by<HostEnd::pageable, runtime_copy>);

}  // namespace saturate::copy
