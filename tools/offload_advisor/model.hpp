#pragma once

#include <array>
#include <optional>
#include <string_view>

namespace saturate::advisor {

/// Rates are per second. What is not known does not limit anything.
struct Hardware {
  std::optional<double> link;  // bytes, towards the GPU
  std::optional<double> gpu;   // FLOPs
  std::optional<double> cpu;
  std::optional<double> memory;  // bytes that the CPU can read
  std::optional<double> dram;    // bytes that the CPU and the link can read together
  std::optional<double> gpu_memory;
  std::optional<double> latency;  // seconds for a transfer
};

enum class Plan { cpu, overlapped, serial, split, concurrent };

inline constexpr std::array plans{Plan::cpu, Plan::overlapped, Plan::serial, Plan::split,
                                  Plan::concurrent};

/// Those in which the trip has a price, and so a break-even.
inline constexpr std::array paying_plans{Plan::overlapped, Plan::serial, Plan::split};

[[nodiscard]] std::string_view name_of(Plan plan);
[[nodiscard]] std::string_view explain(Plan plan);

struct Job {
  double intensity;  // FLOPs per byte
  double bytes;
};

struct Prediction {
  double seconds;
  double speedup;    // over the CPU alone
  double gpu_share;  // of the data; the best one, where the plan has a choice
  std::string_view bottleneck;
};

/// `hardware` must have its link, GPU and CPU.
[[nodiscard]] Prediction predict(const Hardware& hardware, Plan plan, Job job);

/// The intensity above which `plan` beats the CPU alone; nothing if it never does. Without a size,
/// the data is so large that latency does not count.
[[nodiscard]] std::optional<double> break_even(const Hardware& hardware, Plan plan,
                                               std::optional<double> bytes = {});

/// The speed-up of Plan::concurrent on large data.
[[nodiscard]] double concurrent_gain(const Hardware& hardware, double intensity);

}  // namespace saturate::advisor
