// The same text as each system file that the machine is read from.

#include "common/harness/context.hpp"
#include "tests/fuzz/fuzzer.hpp"
#include "tests/support/folder.hpp"
#include "tests/support/machines.hpp"

namespace saturate::fuzz {

void take(std::string_view input) {
  static const test::Folder root;
  static const Topology topology(test::server_topology);
  for (const char* name :
       {"proc/cpuinfo", "proc/meminfo", "proc/self/cgroup", "proc/self/limits", "proc/self/status",
        "run/udev/data/+dmi:id", "sys/kernel/mm/transparent_hugepage/enabled",
        "sys/class/dmi/id/sys_vendor", "sys/fs/cgroup/cpu.max", "sys/fs/cgroup/memory.max",
        "sys/fs/cgroup/memory.stat", "sys/bus/pci/devices/0/max_link_speed",
        "sys/bus/pci/devices/0/max_link_width"}) {
    root.write(name, input);
  }
  const Machine machine = detect_machine({{{.pci_address = "0"}}}, root.path(), topology);
  if (machine.usable_threads() < 1 || machine.dram_peak.bytes_per_second.value_or(1) <= 0)
    std::abort();
  static_cast<void>(describe_everything(machine, build_info));
}

}  // namespace saturate::fuzz
