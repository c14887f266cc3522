#include "common/harness/info.hpp"

#include <fmt/ranges.h>

#include <vector>

#include "common/base/terminal.hpp"
#include "common/base/text.hpp"
#include "common/base/units.hpp"
#include "common/harness/plan.hpp"

namespace saturate {
namespace {

std::string entry(std::string_view key, const std::string& text) {
  return wrapped(fmt::format("{:<12}", key), text);
}

std::string describe(const Peak& peak) {
  const auto& rate = peak.bytes_per_second;
  return (rate ? in_billions(*rate) + " GB/s: " : "unknown: ") + peak.source;
}

std::string describe_caches(const Machine& machine) {
  std::vector<std::string> levels;
  for (const CacheLevel& cache : machine.caches()) {
    levels.push_back(fmt::format("L{} {}", cache.level, rounded_bytes(cache.bytes)));
  }
  return levels.empty() ? "unknown" : fmt::format("{} in all", fmt::join(levels, ", "));
}

std::string describe_limits(const Machine& machine) {
  const std::optional<double> quota = machine.limits.cpu_quota;
  return fmt::format("{}{}, {} of free memory", counted(machine.usable_threads(), "thread"),
                     quota ? fmt::format(" under a quota of {:g} CPUs", *quota) : "",
                     rounded_bytes(machine.limits.room_beside(machine.usable_threads())));
}

}  // namespace

std::string describe_hardware(const Machine& machine) {
  const Topology& topology = machine.topology;
  std::string text =
      entry("CPU", fmt::format("{}: {} on {} in {}{}", machine.cpu.brand,
                               counted(topology.cpu_count(), "CPU"),
                               counted(topology.core_count(), "core"),
                               counted(topology.sockets().usable, "socket"),
                               machine.cpu.virtual_machine ? ", virtual machine" : ""));
  text += entry("Caches", describe_caches(machine));
  text += entry("Host peak", describe(machine.dram_peak));
  int index = 0;
  for (const GpuModel& gpu : machine.gpus.devices) {
    text += entry(fmt::format("GPU {}", index),
                  fmt::format("{} at {}: {}, L2 {}, compute capability {}", gpu.name,
                              gpu.pci_address, rounded_bytes(gpu.memory),
                              rounded_bytes(gpu.l2_cache), gpu.compute_capability));
    text += entry(fmt::format("GPU {} peak", index), describe(gpu.peak));
    const auto node = gpu.link.numa_node;
    text += entry(fmt::format("GPU {} link", index++),
                  describe(gpu.link.peak) + (node ? fmt::format("; NUMA node {}", *node) : ""));
  }
  if (index > 1) text += entry("Peer link", describe(machine.peer_peak));
  return text;
}

std::string describe_everything(const Machine& machine, const BuildInfo& build) {
  std::string text = describe_hardware(machine);
  text += entry("Usable", describe_limits(machine));
  text += entry("Huge pages", machine.huge_pages);
  text += entry("Version", fmt::format("{} ({})", build.version, build.commit));
  text += entry("Build", fmt::format("{}; {}; Google Benchmark {}", build.build_type,
                                     build.cxx_compiler, build.benchmark_library));
  text += entry(
      "CUDA", fmt::format("{}; architectures: {}", build.cuda_compiler, build.cuda_architectures));
  for (const std::string& line : absences(machine)) text += entry("Absent", line);
  return text;
}

}  // namespace saturate
