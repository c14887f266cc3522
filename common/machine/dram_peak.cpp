#include "common/machine/dram_peak.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "common/machine/dimm_table.hpp"
#include "common/machine/platforms.hpp"

namespace saturate {
namespace {

Peak peak_of(int sockets, double channels_per_socket, int megatransfers, int channel_bytes,
             std::string_view origin) {
  const std::string several = sockets > 1 ? fmt::format("{} sockets x ", sockets) : "";
  return {sockets * channels_per_socket * megatransfers * 1e6 * channel_bytes,
          fmt::format("{}{:.3g} channels x {} MT/s x {} B, {}", several, channels_per_socket,
                      megatransfers, channel_bytes, origin)};
}

std::optional<Peak> from_dimms(const DimmTable& dimms, const std::optional<Platform>& platform,
                               Sockets sockets) {
  const bool platform_limits = platform && platform->channels > 0;
  if (!dimms.channels && !platform_limits && dimms.modules > 1) return std::nullopt;
  // Where slot names do not tell, follow every vendor's rule: fill each channel before doubling up.
  double channels = static_cast<double>(dimms.channels.value_or(dimms.modules)) / sockets.installed;
  if (platform_limits) channels = std::min<double>(channels, platform->channels);
  return peak_of(sockets.usable, channels, dimms.megatransfers, dimms.channel_bytes,
                 dimms.channels ? "from the DIMM table"
                                : "from the DIMM table, assuming modules spread over the channels");
}

Peak unknown(std::string_view why) {
  return {std::nullopt, fmt::format("{}; state it as --peak=host:204.8GB/s "
                                    "(channels x MT/s x 8 B)",
                                    why)};
}

}  // namespace

Peak find_dram_peak(const std::filesystem::path& root, const CpuModel& cpu, Sockets sockets) {
  const std::optional<Platform> platform = find_platform(cpu);
  // Hypervisors invent DIMMs.
  if (const auto dimms = cpu.virtual_machine ? std::nullopt : read_dimm_table(root)) {
    if (auto peak = from_dimms(*dimms, platform, sockets)) return *peak;
  }
  if (!platform) return unknown("neither a DIMM table nor the CPU model tells it");
  if (platform->channels == 0 || platform->megatransfers == 0) {
    return unknown(fmt::format("{} systems differ in {}", platform->name,
                               platform->channels == 0 ? "channel count" : "memory speed"));
  }
  return peak_of(sockets.usable, platform->channels, platform->megatransfers, 8,
                 cpu.virtual_machine
                     ? fmt::format("assumed for {}; in a virtual machine this is the whole "
                                   "socket's, shared with other guests",
                                   platform->name)
                     : fmt::format("the most that {} supports", platform->name));
}

}  // namespace saturate
