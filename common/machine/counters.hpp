#pragma once

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "common/base/descriptor.hpp"
#include "common/machine/nvml.hpp"

namespace saturate {

/// The perf events of the thread that makes this, and of every thread that starts after it.
class Counters {
 public:
  /// What the kernel gives for an event. It shares few registers among them in turns.
  struct Count {
    std::uint64_t events = 0;
    std::uint64_t time_enabled = 0;
    std::uint64_t time_running = 0;

    /// Each kind of core counts the same event for as long as a thread runs there.
    void add_other_cores(const Count& other) {
      events += other.events;
      time_enabled = std::max(time_enabled, other.time_enabled);
      time_running += other.time_running;
    }
  };
  using Reading = std::map<std::string, Count>;

  /// It also notes the clocks that the driver does not tell of the GPUs at these PCI addresses.
  explicit Counters(const Nvml& nvml, const std::vector<std::string>& gpus = {});

  [[nodiscard]] Reading read() const;

  /// The names of the events that cannot be counted here, by the reason.
  [[nodiscard]] const std::map<std::string, std::vector<std::string>>& unavailable() const {
    return unavailable_;
  }

 private:
  std::multimap<std::string, Descriptor> events_;
  std::map<std::string, std::vector<std::string>> unavailable_;
};

/// The units that count hardware events: on a hybrid CPU, one for each kind of core.
[[nodiscard]] std::vector<std::uint64_t> core_units(const std::filesystem::path& root);

/// The events between two readings for one of `calls`, and the instructions per cycle. One that was
/// not counted in that time is left out.
[[nodiscard]] std::map<std::string, double> per_call(const Counters::Reading& before,
                                                     const Counters::Reading& after, double calls);

}  // namespace saturate
