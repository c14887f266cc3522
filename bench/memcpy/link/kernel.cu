// A kernel that reads or writes mapped host memory.

#include "bench/memcpy/gpu/vector_copy.cuh"
#include "bench/memcpy/link/transfer.cuh"

namespace saturate::copy {
namespace {

const BothWays registration({.name = "kernel"}, transfer_by<HostEnd::pinned, kernel_copy>);

}  // namespace
}  // namespace saturate::copy
