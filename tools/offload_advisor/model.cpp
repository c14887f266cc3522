#include "tools/offload_advisor/model.hpp"

#include <algorithm>
#include <initializer_list>
#include <limits>
#include <numeric>

namespace saturate::advisor {
namespace {

constexpr double unlimited = std::numeric_limits<double>::infinity();

/// A rate in bytes per second, and what sets it.
struct Limit {
  double rate;
  std::string_view cause;
};

Limit lower(const Limit& a, const Limit& b) { return b.rate < a.rate ? b : a; }

struct Limits {
  Limits(const Hardware& hardware, double intensity)
      : dram{hardware.dram.value_or(
                 std::max(hardware.memory.value_or(unlimited), hardware.link.value())),
             "host memory"},
        cpu(lower({hardware.cpu.value() / intensity, "CPU compute"},
                  {std::min(hardware.memory.value_or(unlimited), dram.rate), dram.cause})),
        gpu(lower({hardware.gpu.value() / intensity, "GPU compute"},
                  {hardware.gpu_memory.value_or(unlimited), "GPU memory"})),
        link(lower({hardware.link.value(), "link"}, dram)),
        stream(lower(link, gpu)) {}

  Limit dram;
  Limit cpu;
  Limit gpu;
  Limit link;
  Limit stream;  // the link and the GPU, overlapped
};

/// Steps that follow each other. The longest is the bottleneck.
struct Step {
  double seconds;
  std::string_view cause;
};

Prediction in_turn(double gpu_share, std::initializer_list<Step> steps) {
  double seconds = 0;
  for (const Step& step : steps) seconds += step.seconds;
  return {seconds, 1, gpu_share, std::ranges::max_element(steps, {}, &Step::seconds)->cause};
}

Prediction with_gpu(const Limits& limits, Plan plan, double bytes, double latency) {
  const auto step = [](double amount, const Limit& limit) {
    return Step{amount / limit.rate, limit.cause};
  };
  const Step wait{latency, "link latency"};
  if (plan == Plan::overlapped) return in_turn(1, {wait, step(bytes, limits.stream)});
  if (plan == Plan::serial)
    return in_turn(1, {wait, step(bytes, limits.link), step(bytes, limits.gpu)});
  if (plan == Plan::split) {
    // The time is linear in the share up to where both finish together, so that or none is best.
    const double share = limits.gpu.rate / (limits.gpu.rate + limits.cpu.rate);
    return in_turn(share,
                   {wait, step(share * bytes, limits.link), step(share * bytes, limits.gpu)});
  }
  // The CPU has a head start of one latency.
  const double rest = std::max(0.0, bytes - latency * limits.cpu.rate);
  const Limit both =
      lower({limits.cpu.rate + limits.stream.rate, limits.stream.cause}, limits.dram);
  const double gpu_rate = std::min(limits.stream.rate, both.rate - limits.cpu.rate);
  return in_turn(gpu_rate / both.rate * rest / bytes, {wait, step(rest, both)});
}

Hardware without_latency(Hardware hardware) {
  hardware.latency.reset();
  return hardware;
}

}  // namespace

std::string_view name_of(Plan plan) {
  constexpr std::array<std::string_view, plans.size()> names{"cpu", "overlapped", "serial", "split",
                                                             "concurrent"};
  return names.at(static_cast<std::size_t>(plan));
}

std::string_view explain(Plan plan) {
  constexpr std::array<std::string_view, plans.size()> texts{
      "the CPU alone", "the GPU computes while the data arrives", "transfer, then compute",
      "the CPU waits out the transfer, then both compute",
      "the CPU keeps computing during transfers"};
  return texts.at(static_cast<std::size_t>(plan));
}

Prediction predict(const Hardware& hardware, Plan plan, Job job) {
  const Limits limits(hardware, job.intensity);
  const Prediction alone{job.bytes / limits.cpu.rate, 1, 0, limits.cpu.cause};
  if (plan == Plan::cpu) return alone;
  Prediction prediction = with_gpu(limits, plan, job.bytes, hardware.latency.value_or(0));
  prediction.speedup = alone.seconds / prediction.seconds;
  const bool may_keep_all = plan == Plan::split || plan == Plan::concurrent;
  return may_keep_all && prediction.speedup <= 1 ? alone : prediction;
}

std::optional<double> break_even(const Hardware& hardware, Plan plan, std::optional<double> bytes) {
  const Hardware counted = bytes ? hardware : without_latency(hardware);
  // By more than rounding, or a GPU as fast as the CPU would pay at some intensities.
  const auto pays = [&](double intensity) {
    return predict(counted, plan, {intensity, bytes.value_or(1)}).speedup > 1 + 1e-14;
  };
  // From above, since a memory-bound CPU may also lose at low intensities.
  double high = 1e24;
  if (!pays(high)) return std::nullopt;
  double low = high;
  while (pays(low)) {
    if (low < 1e-24) return 0;
    high = low;
    low /= 1.01;
  }
  for (int halving = 0; halving < 50; ++halving) {
    const double middle = std::midpoint(low, high);
    (pays(middle) ? high : low) = middle;
  }
  return high;
}

double concurrent_gain(const Hardware& hardware, double intensity) {
  return predict(without_latency(hardware), Plan::concurrent, {intensity, 1}).speedup;
}

}  // namespace saturate::advisor
