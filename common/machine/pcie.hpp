#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "common/machine/peak.hpp"

namespace saturate {

/// The way from a device to host memory.
struct HostLink {
  Peak peak;  // in each direction
  std::optional<unsigned> numa_node;
  std::vector<std::filesystem::path> ports;  // in sysfs, from the device up to the root

  /// Names a link on the way that runs narrower or slower than both of its ends could; else empty.
  /// Ask while the device is busy: an idle link slows down to save power.
  [[nodiscard]] std::string shortfall() const;
};

/// The narrowest PCIe link between the device and its root port sets the peak.
[[nodiscard]] HostLink find_host_link(const std::filesystem::path& root,
                                      const std::string& pci_address, bool virtual_machine);

[[nodiscard]] Peak unknown_link_peak(const std::string& why);

}  // namespace saturate
