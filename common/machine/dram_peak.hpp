#pragma once

#include <filesystem>

#include "common/machine/cpu_model.hpp"
#include "common/machine/peak.hpp"

namespace saturate {

struct Sockets {
  int usable;  // those in the affinity mask
  int installed;
};

/// The DRAM peak of the usable sockets: from the DIMM table, else from the CPU's platform.
[[nodiscard]] Peak find_dram_peak(const std::filesystem::path& root, const CpuModel& cpu,
                                  Sockets sockets);

}  // namespace saturate
