#pragma once

#include <functional>
#include <memory>

#include "bench/memcpy/route.hpp"
#include "common/harness/registry.hpp"
#include "common/runtime/cuda/link.cuh"

/// A transfer each way at once, between pinned memory and the GPU. A row's rate is the sum of the
/// two directions' rates.
namespace saturate::duplex {

using copy::Route;

/// How long each direction took. The other must have been running for all of that time.
struct Times {
  double to_gpu;
  double to_host;
};

using Call = std::function<Times(const Route& to_gpu, const Route& to_host)>;

[[nodiscard]] Variant variant(Variant variant, Call (*make_call)(Link&));

/// `Kernel` is made from a Link and called as a Call.
template <class Kernel>
[[nodiscard]] Variant variant(Variant variant) {
  return duplex::variant(std::move(variant), [](Link& link) -> Call {
    return std::bind_front(&Kernel::operator(), std::make_shared<Kernel>(link));
  });
}

}  // namespace saturate::duplex
