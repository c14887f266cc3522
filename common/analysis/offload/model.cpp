#include "common/analysis/offload/model.hpp"

#include <algorithm>
#include <initializer_list>
#include <limits>
#include <numeric>

namespace saturate::advisor {
namespace {

constexpr double unlimited = std::numeric_limits<double>::infinity();

/// A rate in bytes per second, and what sets it.
struct Bottleneck {
  double rate;
  std::string_view cause;
};

Bottleneck lower(const Bottleneck& a, const Bottleneck& b) { return b.rate < a.rate ? b : a; }

struct Bottlenecks {
  Bottlenecks(const Speeds& hardware, double intensity)
      : dram{hardware.dram.value_or(
                 std::max(hardware.memory.value_or(unlimited), hardware.link.value())),
             "host memory"},
        cpu(lower({hardware.cpu.value() / intensity, "CPU compute"},
                  {std::min(hardware.memory.value_or(unlimited), dram.rate), dram.cause})),
        gpu(lower({hardware.gpu.value() / intensity, "GPU compute"},
                  {hardware.gpu_memory.value_or(unlimited), "GPU memory"})),
        link(lower({hardware.link.value(), "link"}, dram)),
        stream(lower(link, gpu)) {}

  Bottleneck dram;
  Bottleneck cpu;
  Bottleneck gpu;
  Bottleneck link;
  Bottleneck stream;  // the link and the GPU, overlapped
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

Prediction with_gpu(const Bottlenecks& limits, Strategy strategy, double bytes, double latency) {
  const auto step = [](double amount, const Bottleneck& limit) {
    return Step{amount / limit.rate, limit.cause};
  };
  const Step wait{latency, "link latency"};
  if (strategy == Strategy::overlapped) return in_turn(1, {wait, step(bytes, limits.stream)});
  if (strategy == Strategy::serial)
    return in_turn(1, {wait, step(bytes, limits.link), step(bytes, limits.gpu)});
  if (strategy == Strategy::split) {
    // The time is linear in the share up to where both finish together, so that or none is best.
    const double share = limits.gpu.rate / (limits.gpu.rate + limits.cpu.rate);
    return in_turn(share,
                   {wait, step(share * bytes, limits.link), step(share * bytes, limits.gpu)});
  }
  // The CPU has a head start of one latency.
  const double rest = std::max(0.0, bytes - latency * limits.cpu.rate);
  const Bottleneck both =
      lower({limits.cpu.rate + limits.stream.rate, limits.stream.cause}, limits.dram);
  const double gpu_rate = std::min(limits.stream.rate, both.rate - limits.cpu.rate);
  return in_turn(gpu_rate / both.rate * rest / bytes, {wait, step(rest, both)});
}

Speeds without_latency(Speeds hardware) {
  hardware.latency.reset();
  return hardware;
}

}  // namespace

const char* name_of(Strategy strategy) {
  constexpr std::array<const char*, strategies.size()> names{"cpu", "overlapped", "serial", "split",
                                                             "concurrent"};
  return names.at(static_cast<std::size_t>(strategy));
}

const char* explain(Strategy strategy) {
  constexpr std::array<const char*, strategies.size()> texts{
      "the CPU alone", "the GPU computes while the data arrives", "transfer, then compute",
      "the CPU waits out the transfer, then both compute",
      "the CPU keeps computing during transfers"};
  return texts.at(static_cast<std::size_t>(strategy));
}

Prediction predict(const Speeds& hardware, Strategy strategy, Task task) {
  const Bottlenecks limits(hardware, task.intensity);
  const Prediction alone{task.bytes / limits.cpu.rate, 1, 0, limits.cpu.cause};
  if (strategy == Strategy::cpu) return alone;
  Prediction prediction = with_gpu(limits, strategy, task.bytes, hardware.latency.value_or(0));
  prediction.speedup = alone.seconds / prediction.seconds;
  const bool may_keep_all = strategy == Strategy::split || strategy == Strategy::concurrent;
  return may_keep_all && prediction.speedup <= 1 ? alone : prediction;
}

std::optional<double> break_even(const Speeds& hardware, Strategy strategy,
                                 std::optional<double> bytes) {
  const Speeds counted = bytes ? hardware : without_latency(hardware);
  // By more than rounding, or a GPU as fast as the CPU would pay at some intensities.
  const auto pays = [&](double intensity) {
    return predict(counted, strategy, {intensity, bytes.value_or(1)}).speedup > 1 + 1e-14;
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

double concurrent_gain(const Speeds& hardware, double intensity) {
  return predict(without_latency(hardware), Strategy::concurrent, {intensity, 1}).speedup;
}

}  // namespace saturate::advisor
