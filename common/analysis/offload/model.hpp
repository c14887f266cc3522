#pragma once

#include <array>
#include <optional>
#include <string_view>

namespace saturate::advisor {

/// Rates are per second. What is not known does not limit anything.
struct Speeds {
  std::optional<double> link;  // bytes, towards the GPU
  std::optional<double> gpu;   // FLOPs
  std::optional<double> cpu;
  std::optional<double> memory;  // bytes that the CPU can read
  std::optional<double> dram;    // bytes that the CPU and the link can read together
  std::optional<double> gpu_memory;
  std::optional<double> latency;  // seconds for a transfer
};

enum class Strategy { cpu, overlapped, serial, split, concurrent };

inline constexpr std::array strategies{Strategy::cpu, Strategy::overlapped, Strategy::serial,
                                       Strategy::split, Strategy::concurrent};

/// Those in which the trip has a price, and so a break-even.
inline constexpr std::array paying_strategies{Strategy::overlapped, Strategy::serial,
                                              Strategy::split};

[[nodiscard]] const char* name_of(Strategy strategy);
[[nodiscard]] const char* explain(Strategy strategy);

struct Task {
  double intensity;  // FLOPs per byte
  double bytes;
};

struct Prediction {
  double seconds;
  double speedup;    // over the CPU alone
  double gpu_share;  // of the data; the best one, where the strategy has a choice
  std::string_view bottleneck;
};

/// `hardware` must have its link, GPU and CPU.
[[nodiscard]] Prediction predict(const Speeds& hardware, Strategy strategy, Task task);

/// The intensity above which `strategy` beats the CPU alone; nothing if it never does. Without a
/// size, the data is so large that latency does not count.
[[nodiscard]] std::optional<double> break_even(const Speeds& hardware, Strategy strategy,
                                               std::optional<double> bytes = {});

/// The speed-up of Strategy::concurrent on large data.
[[nodiscard]] double concurrent_gain(const Speeds& hardware, double intensity);

}  // namespace saturate::advisor
