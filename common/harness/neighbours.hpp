#pragma once

#include <string>
#include <vector>

#include "common/harness/registry.hpp"
#include "common/machine/cpu_use.hpp"
#include "common/machine/nvml.hpp"

namespace saturate {

/// Watches for others on the CPUs and GPUs of one row.
class Neighbours {
 public:
  Neighbours(const Machine& machine, const Group& group, const Nvml& nvml);

  /// These enclose each run of timed calls.
  void before_calls() { start_ = read_cpu_use("/", cpus_); }
  void after_calls() { losses_.add(start_, read_cpu_use("/", cpus_)); }

  /// Comes after each such run too, once the row has left the GPUs idle.
  void look_at_gpus();

  /// Why the row's figures are not the machine's own; empty if nothing disturbed it.
  [[nodiscard]] std::string disturbance() const;

 private:
  [[nodiscard]] bool is_shared(int device) const;

  const Machine& machine_;
  const Group& group_;
  const Nvml& nvml_;
  std::vector<unsigned> cpus_;
  CpuUse start_;
  CpuLosses losses_;
  int gpu_looks_ = 0;
  int gpu_sightings_ = 0;
};

}  // namespace saturate
