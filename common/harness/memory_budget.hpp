#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <vector>

#include "common/harness/registry.hpp"

namespace saturate {

/// The least size that defeats every cache, cut to what two processes with two buffers each can
/// have.
[[nodiscard]] std::size_t comparison_size(const Machine& machine);

/// The memory that buffers may take, and the sizes that follow from it.
class MemoryBudget {
 public:
  /// Counts all of each GPU's memory as free, which needs no CUDA context.
  explicit MemoryBudget(const Machine& machine) : machine_(machine) {}

  void set_free_gpu_memory(int device, std::size_t bytes) { free_on_gpu_[device] = bytes; }

  /// Far past the caches, if there is room for that. A `small` one is no farther than it must be.
  [[nodiscard]] std::size_t default_size(const Family& family, const Axes& axes, bool small) const;

  /// Throws UsageError if the group's buffers do not fit.
  void require(const Group& group) const;

 private:
  struct Demand {
    std::optional<int> device;  // or else the host
    std::size_t needed;
    std::size_t free;
  };

  [[nodiscard]] std::vector<Demand> demands(const Family& family, const Axes& axes,
                                            double gpu_share) const;

  [[nodiscard]] std::string beside_threads(const Axes& axes) const;

  const Machine& machine_;
  std::map<int, std::size_t> free_on_gpu_;
};

}  // namespace saturate
