#pragma once

#include <functional>
#include <memory>
#include <span>

#include "common/machine/topology.hpp"

namespace saturate {

/// oneTBB's threads, one on each of the given CPUs, so that library variants get the same cores
/// as our own kernels.
class TbbArena {
 public:
  TbbArena(const Topology& topology, std::span<const unsigned> cpus);
  ~TbbArena();

  /// oneTBB and parallel STL algorithms that `job` calls run on the arena's threads.
  void run(const std::function<void()>& job);

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace saturate
