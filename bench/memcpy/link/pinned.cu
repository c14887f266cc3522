// cudaMemcpy with pinned memory, which a copy engine reaches directly.

#include "bench/memcpy/gpu/runtime_copy.cuh"
#include "bench/memcpy/link/transfer.cuh"

namespace saturate::copy {
const BothWays registration({.name = "pinned", .role = Role::library},
                            transfer_by<HostEnd::pinned, runtime_copy>);

}  // namespace saturate::copy
