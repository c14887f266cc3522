#include "common/machine/machine.hpp"

#include <algorithm>
#include <utility>

#include "common/machine/dram_peak.hpp"
#include "common/machine/system_files.hpp"

namespace saturate {
namespace {

std::string read_huge_page_mode(const std::filesystem::path& root) {
  // "always [madvise] never"
  const std::string modes = read_text(root / "sys/kernel/mm/transparent_hugepage/enabled");
  const std::size_t open = modes.find('[');
  if (open == std::string::npos) return "unknown";
  return modes.substr(open + 1, modes.find(']') - open - 1);
}

}  // namespace

int Machine::usable_threads() const {
  const double cpus = topology.cpu_count();
  return static_cast<int>(std::clamp(limits.cpu_quota.value_or(cpus), 1.0, cpus));
}

std::vector<CacheLevel> Machine::caches() const {
  return topology.caches(topology.spread(topology.cpu_count()));
}

void Machine::state_peaks(const StatedPeaks& peaks) {
  const auto state = [](Peak& peak, std::optional<double> stated) {
    if (stated) peak = {stated, "stated with --peak"};
  };
  state(dram_peak, peaks.host);
  for (GpuModel& gpu : gpus.devices) state(gpu.peak, peaks.gpu);
}

Machine detect_machine(const std::filesystem::path& root, Topology topology, Gpus gpus) {
  CpuModel cpu = read_cpu_model(root);
  Peak dram_peak = find_dram_peak(root, cpu, topology.sockets());
  return {std::move(topology),       std::move(cpu), read_limits(root), std::move(dram_peak),
          read_huge_page_mode(root), std::move(gpus)};
}

}  // namespace saturate
