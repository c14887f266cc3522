#include "common/harness/row.hpp"

#include <algorithm>

#include "common/machine/nvml.hpp"

namespace saturate {

const Sample& Row::typical() const {
  return statistics.empty() ? repetitions.at(0) : statistics.at("median");
}

std::optional<double> Row::noise() const {
  return statistics.empty() ? std::nullopt : std::optional(statistics.at("cv").real_seconds);
}

std::vector<Remark> Row::remarks() const {
  std::vector<Remark> remarks;
  remarks.reserve(6);
  if (error) return remarks;
  if (variant->about.sums_f32_in_double && config.type == ElementType::f32) {
    remarks.push_back({'*', "sums in double",
                       "it widens every value, because a long running sum in f32 would be wrong"});
  }
  if (ceiling.partly_cached) {
    remarks.push_back({'~', "partly cached",
                       "the data is under 4 times the last cache, so the figure may overstate "
                       "what the memory does"});
  }
  if (!disturbance.empty()) remarks.push_back({'?', "disturbed", disturbance});
  if (!link_shortfall.empty()) remarks.push_back({'^', "degraded link", link_shortfall});
  const auto was_throttled = [](const Sample& sample) {
    return sample.counters.contains(gpu_throttled) && sample.counters.at(gpu_throttled) > 0;
  };
  if (std::ranges::any_of(repetitions, was_throttled)) {
    remarks.push_back({'%', "throttled", "power or heat held the GPU's clocks down"});
  }
  if (ceiling.saturation(typical().bytes_per_second) > 100.0) {
    remarks.push_back({'!', "above the peak",
                       "either the peak or the measurement is wrong; check the peak's source, "
                       "and try a larger --size"});
  }
  return remarks;
}

}  // namespace saturate
