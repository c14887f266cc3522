#pragma once

#include <functional>

#include "bench/memcpy/family.hpp"
#include "common/runtime/cuda/link.cuh"

// Transfers between the host and a GPU. They count each byte once.
namespace saturate::copy {

enum class HostEnd { pageable, pinned };

/// Registers a variant in both families.
struct BothWays {
  using SetUp = std::unique_ptr<Workload> (*)(Stage&, Direction);

  BothWays(const Variant& variant, SetUp set_up);
};

/// `call` on the stage's buffers, whose host end is pinned or not as it asks.
[[nodiscard]] std::unique_ptr<Workload> transfer(Stage& stage, Direction direction, HostEnd end,
                                                 Call call);

/// The set-up of a variant that is one function.
template <HostEnd End, void (*Kernel)(Gpu&, Target, Source)>
[[nodiscard]] std::unique_ptr<Workload> transfer_by(Stage& stage, Direction direction) {
  return transfer(stage, direction, End, std::bind_front(Kernel, std::ref(stage.on<Link>().gpu())));
}

}  // namespace saturate::copy
