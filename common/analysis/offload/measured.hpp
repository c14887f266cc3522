#pragma once

#include <optional>
#include <span>

#include "common/analysis/offload/model.hpp"
#include "common/record/record.hpp"

namespace saturate::advisor {

/// What saturate's rows tell about one GPU and one element type.
struct Measured {
  Speeds hardware;
  std::string_view type = "f32";
  bool has_sweep = false;           // on both the CPU and the GPU
  std::optional<double> crossover;  // as `crossover` gives it
  std::optional<double> sum_gain;   // of offload/host/cpu_and_gpu over offload/host/cpu
};

/// By default, the first GPU that has rows, and f32 unless only f64 was swept.
[[nodiscard]] Measured find_measured(std::span<const Record> records, std::optional<int> device,
                                     std::optional<std::string_view> type);

}  // namespace saturate::advisor
