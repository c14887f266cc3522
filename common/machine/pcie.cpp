#include "common/machine/pcie.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <sstream>

#include "common/machine/system_files.hpp"
#include "common/text.hpp"

namespace saturate {
namespace {

namespace fs = std::filesystem;

struct Generation {
  double gigatransfers;
  double payload;  // the share of the bits that the line code leaves
};

constexpr std::array<Generation, 6> generations{{{2.5, 8.0 / 10},
                                                 {5, 8.0 / 10},
                                                 {8, 128.0 / 130},
                                                 {16, 128.0 / 130},
                                                 {32, 128.0 / 130},
                                                 {64, 242.0 / 256}}};

struct Mode {
  std::size_t generation;  // from 1
  int lanes;

  [[nodiscard]] double bytes_per_second() const {
    const auto [gigatransfers, payload] = generations.at(generation - 1);
    return gigatransfers * 1e9 * payload * lanes / 8;
  }

  [[nodiscard]] std::string name() const { return fmt::format("PCIe {} x{}", generation, lanes); }
};

/// `which` is "max" or "current".
std::optional<Mode> read_mode(const fs::path& port, const std::string& which) {
  double gigatransfers = 0;  // "32.0 GT/s PCIe", or "Unknown"
  std::istringstream(read_text(port / (which + "_link_speed"))) >> gigatransfers;
  const int lanes = to_number<int>(read_text(port / (which + "_link_width"))).value_or(0);
  const auto* const found =
      std::ranges::find(generations, gigatransfers, &Generation::gigatransfers);
  if (found == generations.end() || lanes <= 0 || lanes > 32) return std::nullopt;
  return Mode{static_cast<std::size_t>(found - generations.begin()) + 1, lanes};
}

/// The most that both ends support. Ports pair off from the device upwards: a switch has one on
/// each side, with no link between them.
std::optional<Mode> best_mode(const std::vector<fs::path>& ports, std::size_t lower) {
  const auto below = read_mode(ports[lower], "max");
  const auto above = lower + 1 < ports.size() ? read_mode(ports[lower + 1], "max") : std::nullopt;
  if (!below || !above) return below;
  return Mode{std::min(below->generation, above->generation), std::min(below->lanes, above->lanes)};
}

}  // namespace

std::string HostLink::shortfall() const {
  for (std::size_t lower = 0; lower < ports.size(); lower += 2) {
    const auto best = best_mode(ports, lower);
    const auto now = read_mode(ports[lower], "current");
    if (best && now && now->bytes_per_second() < best->bytes_per_second()) {
      return fmt::format("the link of {} runs at {} but could run at {}",
                         ports[lower].filename().string(), now->name(), best->name());
    }
  }
  return "";
}

Peak unknown_link_peak(const std::string& why) {
  return {std::nullopt, why + "; state it as --peak=link:63GB/s"};
}

HostLink find_host_link(const fs::path& root, const std::string& pci_address,
                        bool virtual_machine) {
  HostLink link{unknown_link_peak("the system does not describe the GPU's link")};
  std::error_code absent;
  const fs::path device = fs::canonical(root / "sys/bus/pci/devices" / pci_address, absent);
  if (absent) return link;
  link.numa_node = to_number<unsigned>(read_text(device / "numa_node"));  // -1 if there is none
  const auto own = read_mode(device, "max");
  if (!own) return link;

  link.ports = {device};
  // Hypervisors invent the ports above a device.
  while (!virtual_machine && fs::exists(link.ports.back().parent_path() / "max_link_speed")) {
    link.ports.push_back(link.ports.back().parent_path());
  }
  Mode narrowest = *own;
  for (std::size_t lower = 0; lower < link.ports.size(); lower += 2) {
    const Mode mode = best_mode(link.ports, lower).value_or(narrowest);
    if (mode.bytes_per_second() < narrowest.bytes_per_second()) narrowest = mode;
  }
  std::string origin = "the narrowest link up to the root";
  if (virtual_machine) origin = "the GPU's own limit; a virtual machine hides the rest";
  if (narrowest.name() != own->name()) origin += ", though the GPU supports " + own->name();
  link.peak = {narrowest.bytes_per_second(),
               fmt::format("{} each way, {}", narrowest.name(), origin)};
  return link;
}

}  // namespace saturate
