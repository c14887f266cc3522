#include "common/machine/dram_peak.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "common/machine/dimm_table.hpp"
#include "common/machine/platforms.hpp"

namespace saturate {
namespace {

constexpr int channel_bits = 64;
constexpr int least_channels_of_a_cpu = 2;

/// "2 sockets x 8 channels x 3200 MT/s x 8 B"
Peak peak_of(int sockets, double channels, int megatransfers, bool at_most,
             std::string_view origin) {
  return {sockets * channels * megatransfers * 1e6 * channel_bits / 8,
          fmt::format("{}{}{:.3g} channel{} x {} MT/s x 8 B, {}", at_most ? "at most " : "",
                      sockets > 1 ? fmt::format("{} sockets x ", sockets) : "", channels,
                      channels == 1 ? "" : "s", megatransfers, origin)};
}

/// The whole machine's channels, as far as the DIMM table tells of them.
struct Channels {
  Channels(const DimmTable& dimms, const std::optional<Platform>& platform, Sockets sockets)
      : of_cpus((platform ? platform->channels : least_channels_of_a_cpu) * sockets.installed),
        named(dimms.named_channels >= std::min(dimms.slots, of_cpus)),
        filled(named ? dimms.filled_channels : dimms.modules) {}

  int of_cpus;
  bool named;  // with care, which names that leave out a channel of the CPU are not
  int filled;
};

Peak from_dimms(const DimmTable& dimms, const std::optional<Platform>& platform, Sockets sockets) {
  const auto [of_cpus, named, filled] = Channels(dimms, platform, sockets);
  int channels = filled;
  if (dimms.soldered) channels = std::max(of_cpus, dimms.claimed_bits / channel_bits);
  if (platform) channels = std::min(channels, of_cpus);
  const bool certain = !dimms.soldered && (named || dimms.modules == 1);
  return peak_of(sockets.usable, static_cast<double>(channels) / sockets.installed,
                 dimms.megatransfers, !certain, "from the DIMM table");
}

/// A hypervisor may show each CPU as a socket of its own, or all of them as one.
int sockets_of_guest(Sockets shown, const Platform& platform) {
  constexpr int least_cpus_of_a_socket = 4;
  constexpr int cpus_that_may_span_two = 32;
  const bool invented = shown.cpus < least_cpus_of_a_socket * shown.usable;
  const int likely = !invented ? shown.usable : shown.cpus > cpus_that_may_span_two ? 2 : 1;
  return std::max(likely, (shown.cpus + platform.threads - 1) / platform.threads);
}

}  // namespace

int count_empty_channels(const std::filesystem::path& root, const CpuModel& cpu, Sockets sockets) {
  const auto dimms = cpu.virtual_machine ? std::nullopt : read_dimm_table(root);
  const std::optional<Platform> platform = find_platform(cpu);
  if (!dimms || dimms->soldered || (platform && platform->channels == 0)) return 0;
  const auto [of_cpus, named, filled] = Channels(*dimms, platform, sockets);
  // A board may wire fewer channels than the CPU has, and two slots to each of them.
  const int wired = named ? dimms->named_channels : dimms->slots / 2;
  return std::max(std::min(wired, of_cpus) - filled, 0);
}

Peak find_dram_peak(const std::filesystem::path& root, const CpuModel& cpu, Sockets sockets) {
  const std::optional<Platform> platform = find_platform(cpu);
  if (platform && platform->channels == 0) {
    return unknown_peak("host", fmt::format("{} have memory beside their DIMMs", platform->name));
  }
  // Hypervisors invent DIMMs.
  if (const auto dimms = cpu.virtual_machine ? std::nullopt : read_dimm_table(root)) {
    return from_dimms(*dimms, platform, sockets);
  }
  if (!platform || platform->megatransfers == 0) {
    return unknown_peak("host", "neither a DIMM table nor the CPU model tells it");
  }
  if (!cpu.virtual_machine) {
    return peak_of(sockets.usable, platform->channels, platform->megatransfers, true,
                   fmt::format("which {} supports", platform->name));
  }
  return peak_of(sockets_of_guest(sockets, *platform), platform->channels, platform->megatransfers,
                 true,
                 fmt::format("which {} supports; in a virtual machine this is the whole socket's, "
                             "shared with other guests",
                             platform->name));
}

}  // namespace saturate
