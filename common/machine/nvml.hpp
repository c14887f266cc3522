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

/// The driver's management library. It is loaded at run time, since the program must
/// also start where there is no driver.
class Nvml {
 public:
  Nvml();

  /// The lowest clocks of these GPUs at this moment, and whether power or heat holds any of them
  /// back. What the driver does not tell is left out.
  [[nodiscard]] std::map<std::string, double> clocks(
      const std::vector<std::string>& pci_addresses) const;

  /// Whether it is certain that no process but one has the GPU open.
  [[nodiscard]] bool has_one_user(const std::string& pci_address) const;

  /// The bytes a second that cross the GPU's link, in the busier direction. It takes 40 ms.
  [[nodiscard]] double link_traffic(const std::string& pci_address) const;

 private:
  /// Null if the library does not know it.
  [[nodiscard]] void* device_at(const std::string& pci_address) const;

  std::shared_ptr<void> library_;  // null if it is absent or did not start
};

}  // namespace saturate
