#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

namespace saturate {

// Their names in a result file. The last is 1 or 0.
inline constexpr const char* gpu_clock = "gpu_clock_mhz";
inline constexpr const char* gpu_memory_clock = "gpu_memory_clock_mhz";
inline constexpr const char* gpu_throttled = "gpu_throttled";

/// Asks the driver's management library, NVML. It is loaded at run time, since the program must
/// also start where there is no driver.
class GpuClocks {
 public:
  GpuClocks();

  /// The lowest clocks of these GPUs at this moment, and whether power or heat holds any of them
  /// back. What the driver does not tell is left out.
  [[nodiscard]] std::map<std::string, double> read(
      const std::vector<std::string>& pci_addresses) const;

 private:
  std::shared_ptr<void> library_;  // null if it is absent or did not start
};

}  // namespace saturate
