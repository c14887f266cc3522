#pragma once

#include <functional>

#include "bench/memcpy/family.hpp"
#include "bench/memcpy/link/direction.hpp"
#include "common/runtime/cuda/link.cuh"

// Transfers between the host and a GPU. They count each byte once.
namespace saturate::copy {

enum class HostEnd { pageable, pinned };

/// memcpy/h2d or memcpy/d2h.
[[nodiscard]] Family transfer_family(Direction direction);

/// Registers a variant in both families.
struct BothWays {
  using SetUp = std::unique_ptr<Workload> (*)(Link&, Direction);

  BothWays(const About& about, SetUp set_up);
};

/// `call` on the stage's buffers, whose host end is pinned or not as it asks.
[[nodiscard]] std::unique_ptr<Workload> transfer(Link& link, Direction direction, HostEnd end,
                                                 Call call);

/// The set-up of a variant that is one function.
template <HostEnd End, void (*Kernel)(Gpu&, Target, Source)>
[[nodiscard]] std::unique_ptr<Workload> transfer_by(Link& link, Direction direction) {
  return transfer(link, direction, End, std::bind_front(Kernel, std::ref(link.gpu())));
}

}  // namespace saturate::copy
