#pragma once

#include <filesystem>

#include "common/machine/cpu_model.hpp"
#include "common/machine/peak.hpp"
#include "common/machine/topology.hpp"

namespace saturate {

/// The DRAM peak of the usable sockets: from the DIMM table, else from the CPU's platform. Where
/// those leave a doubt, it is the highest that they allow, and its source says "at most".
[[nodiscard]] Peak find_dram_peak(const std::filesystem::path& root, const CpuModel& cpu,
                                  Sockets sockets);

/// Those that the board has slots for, but no module in. 0 unless the DIMM table shows it.
[[nodiscard]] int count_empty_channels(const std::filesystem::path& root, const CpuModel& cpu,
                                       Sockets sockets);

}  // namespace saturate
