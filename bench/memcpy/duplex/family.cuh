#pragma once

#include <functional>
#include <memory>
#include <string_view>

#include "bench/memcpy/route.hpp"
#include "common/harness/registry.hpp"
#include "common/runtime/cuda/link.cuh"

/// A transfer each way at once, between pinned memory and the GPU. A row's rate is the sum of the
/// two directions' rates.
namespace saturate::duplex {

using copy::Route;

/// How long each direction took. The other must have been running for all of that time.
struct Seconds {
  double to_gpu;
  double to_host;
};

using Call = std::function<Seconds(const Route& to_gpu, const Route& to_host)>;

[[nodiscard]] Variant variant(std::string_view name, GpuFeature needs, Call (*make_call)(Link&));

/// `Kernel` is made from a Link and called as a Call.
template <class Kernel>
[[nodiscard]] Variant variant(std::string_view name, GpuFeature needs) {
  return variant(name, needs, [](Link& link) -> Call {
    return std::bind_front(&Kernel::operator(), std::make_shared<Kernel>(link));
  });
}

}  // namespace saturate::duplex
