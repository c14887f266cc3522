#pragma once

#include <chrono>
#include <cstddef>

#include "common/interrupt.hpp"
#include "common/variant/workload.hpp"

namespace saturate {

/// Runs a workload for as long as `more()` holds. Gives the seconds for one call, without resets.
template <class More>
double time_calls(Workload& workload, More more) {
  using Clock = std::chrono::steady_clock;
  const bool resets = workload.needs_reset();
  std::size_t runs = 0;
  Clock::duration resetting{};
  const auto start = Clock::now();
  for (; more(); ++runs) {
    throw_if_interrupted();
    if (resets) {
      const auto before = Clock::now();
      workload.reset();
      resetting += Clock::now() - before;
    }
    workload.run();
  }
  const std::chrono::duration<double> calling = Clock::now() - start - resetting;
  return calling.count() / static_cast<double>(runs * workload.calls_per_run());
}

}  // namespace saturate
