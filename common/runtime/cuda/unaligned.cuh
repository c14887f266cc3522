#pragma once

#include <cstddef>
#include <cstdint>

#include "common/runtime/cuda/long_reads.cuh"
#include "common/runtime/cuda/vectors.cuh"

namespace saturate {

/// The vector that starts `shift` bytes into `low`.
[[nodiscard]] __device__ inline uint4 shifted(uint4 low, uint4 high, unsigned shift) {
  const auto join = [bits = 8 * (shift % 4)](unsigned a, unsigned b, unsigned c, unsigned d,
                                             unsigned e) {
    return uint4{__funnelshift_r(a, b, bits), __funnelshift_r(b, c, bits),
                 __funnelshift_r(c, d, bits), __funnelshift_r(d, e, bits)};
  };
  if (shift < 4) return join(low.x, low.y, low.z, low.w, high.x);
  if (shift < 8) return join(low.y, low.z, low.w, high.x, high.y);
  if (shift < 12) return join(low.z, low.w, high.x, high.y, high.z);
  return join(low.w, high.x, high.y, high.z, high.w);
}

/// A vector from any address, loaded as the aligned one or two that hold it. So it reads up to 15
/// bytes to either side, but never into another page. Making several before asking for any value
/// keeps all their loads in flight.
class UnalignedLoad {
 public:
  UnalignedLoad() = default;

  /// Only the bytes from `begin` to `end` need exist.
  __device__ explicit UnalignedLoad(const void* from, unsigned begin = 0,
                                    unsigned end = vector_bytes, LongReads read = {})
      : shift_(misalignment(from)) {
    const auto* const aligned =
        reinterpret_cast<const uint4*>(static_cast<const std::byte*>(from) - shift_);
    if (shift_ + begin < vector_bytes) low_ = read(aligned);
    if (shift_ + end > vector_bytes) high_ = read(aligned + 1);
  }

  [[nodiscard]] __device__ uint4 value() const {
    return shift_ == 0 ? low_ : shifted(low_, high_, shift_);
  }

 private:
  uint4 low_{};
  uint4 high_{};
  unsigned shift_ = 0;
};

}  // namespace saturate
