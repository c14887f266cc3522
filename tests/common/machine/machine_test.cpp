#include "common/machine/machine.hpp"

#include <set>

#include "tests/support/expect.hpp"
#include "tests/support/folder.hpp"
#include "tests/support/machines.hpp"

namespace saturate::test {
namespace {

struct Processor {
  const char* vendor;
  int family;
  int model;
  const char* brand;
  int stepping = 1;
};

constexpr Processor milan{"AuthenticAMD", 25, 1, "AMD EPYC 7R13 Processor"};
constexpr Processor sapphire_rapids{"GenuineIntel", 6, 143, "Intel(R) Xeon(R) Platinum 8481C"};
constexpr Processor desktop{"AuthenticAMD", 25, 97, "AMD Ryzen 9 7950X 16-Core Processor"};

/// The system files of a machine.
class Fixture : public testing::Test {
 protected:
  void set_processor(const Processor& cpu, bool guest) const {
    root.write("proc/cpuinfo",
               fmt::format("processor\t: 0\nvendor_id\t: {}\ncpu family\t: {}\nmodel\t\t: {}\n"
                           "model name\t: {}\nstepping\t: {}\nflags\t\t: fpu {} avx2\n\n",
                           cpu.vendor, cpu.family, cpu.model, cpu.brand, cpu.stepping,
                           guest ? "hypervisor" : "sse"));
  }

  /// A `speed` of 0 leaves the slot empty.
  void add_slot(const std::string& bank, const std::string& locator, int speed) {
    const std::string key = fmt::format("E:MEMORY_DEVICE_{}_", slots_++);
    table_ += fmt::format("{0}LOCATOR={1}\n{0}BANK_LOCATOR={2}\n", key, locator, bank);
    table_ += speed == 0 ? key + "PRESENT=0\n"
                         : fmt::format(
                               "{0}SIZE=34359738368\n{0}DATA_WIDTH=64\n{0}SPEED_MTS=5600\n"
                               "{0}CONFIGURED_SPEED_MTS={1}\n",
                               key, speed);
    root.write("run/udev/data/+dmi:id", table_);
  }

  [[nodiscard]] Machine machine(const std::string& topology = "pack:1 core:16 pu:1") const {
    return detect_machine(root.path(), Topology(topology), {});
  }

  [[nodiscard]] Peak guest_peak(const Processor& cpu) const {
    set_processor(cpu, true);
    return machine().dram_peak;
  }

  Folder root;

 private:
  std::string table_;
  int slots_ = 0;
};

using DramPeak = Fixture;

TEST_F(DramPeak, OfAGuestIsItsWholeSockets) {
  add_slot("", "DIMM 0", 3200);  // as hypervisors invent
  EXPECT_EQ(guest_peak(milan).bytes_per_second, 204.8e9);
  EXPECT_EQ(guest_peak(sapphire_rapids).bytes_per_second, 307.2e9);
  EXPECT_EQ(guest_peak({"GenuineIntel", 6, 207, "06/cf"}).bytes_per_second, 358.4e9);
  EXPECT_THAT(guest_peak(milan).source,
              AllOf(HasSubstr("assumed for EPYC Milan"), HasSubstr("whole socket")));
}

TEST_F(DramPeak, TellsPartsOfOneModelApart) {
  EXPECT_EQ(guest_peak({"GenuineIntel", 6, 85, "Xeon", 4}).bytes_per_second, 127.968e9);
  EXPECT_EQ(guest_peak({"GenuineIntel", 6, 85, "Xeon", 7}).bytes_per_second, 140.784e9);
  EXPECT_EQ(guest_peak({"GenuineIntel", 6, 173, "Xeon 6975P-C"}).bytes_per_second, 614.4e9);
  EXPECT_EQ(guest_peak({"AuthenticAMD", 25, 160, "EPYC 8534P"}).bytes_per_second, 230.4e9);
}

TEST_F(DramPeak, IsUnknownRatherThanWrong) {
  for (const Processor& cpu : {desktop,
                               {"GenuineIntel", 6, 143, "Intel(R) Xeon(R) w5-2455X"},
                               {"GenuineIntel", 6, 143, "Intel (R) Xeon (R) CPU Max 9480"},
                               {"AuthenticAMD", 23, 49, "AMD Ryzen Threadripper 3970X"},
                               {"GenuineIntel", 6, 173, "Intel Xeon Processor"},
                               {"AuthenticAMD", 26, 2, "AMD EPYC"}}) {
    const Peak peak = guest_peak(cpu);
    EXPECT_EQ(peak.bytes_per_second, std::nullopt) << cpu.brand;
    EXPECT_THAT(peak.source, HasSubstr("--peak=host:"));
  }
}

TEST_F(DramPeak, IsUnknownWithoutSystemFiles) {
  EXPECT_EQ(machine().dram_peak.bytes_per_second, std::nullopt);
}

TEST_F(DramPeak, AddsUpSockets) {
  set_processor(milan, true);
  EXPECT_EQ(machine(server_topology).dram_peak.bytes_per_second, 409.6e9);
}

TEST_F(DramPeak, CountsChannelsNotModulesAtTheirConfiguredSpeed) {
  set_processor(desktop, false);
  for (const char* channel : {"P0 CHANNEL A", "P0 CHANNEL B"}) {
    add_slot(channel, "DIMM 0", 3600);
    add_slot(channel, "DIMM 1", 3600);
  }
  EXPECT_EQ(machine().dram_peak.bytes_per_second, 57.6e9);
  EXPECT_THAT(machine().dram_peak.source, HasSubstr("DIMM table"));
}

TEST_F(DramPeak, LeavesOutEmptyChannelsAndSocketsOutsideTheMask) {
  set_processor(sapphire_rapids, false);
  for (const int socket : {1, 2}) {
    for (char channel = 'A'; channel <= 'H'; ++channel) {
      add_slot("", fmt::format("CPU{}_DIMM_{}1", socket, channel), channel <= 'D' ? 4400 : 0);
    }
  }
  const CpuModel cpu = read_cpu_model(root.path());
  EXPECT_EQ(find_dram_peak(root.path(), cpu, {2, 2}).bytes_per_second, 281.6e9);
  EXPECT_EQ(find_dram_peak(root.path(), cpu, {1, 2}).bytes_per_second, 140.8e9);
}

TEST_F(DramPeak, HoldsNamelessSlotsToThePlatformsChannels) {
  for (int slot = 1; slot <= 16; ++slot) add_slot("Not Specified", fmt::format("A{}", slot), 2933);
  set_processor(milan, false);
  EXPECT_EQ(machine().dram_peak.bytes_per_second, 187.712e9);
  set_processor(desktop, false);
  EXPECT_EQ(machine().dram_peak.bytes_per_second, std::nullopt);
}

TEST(GpuPeak, IsTwiceTheClockTimesTheBus) {
  EXPECT_EQ(gpu_memory_peak({2'619'000, 5120, false}).bytes_per_second, 3352.32e9);
  EXPECT_EQ(gpu_memory_peak({1'300'000, 256, true}).bytes_per_second, std::nullopt);
}

using Cgroup = Fixture;

TEST_F(Cgroup, Version2LimitsOfAncestorsApply) {
  root.write("proc/meminfo", "MemTotal: 99999999 kB\nMemAvailable:   8388608 kB\n");
  root.write("proc/self/cgroup", "0::/jobs/ours\n");
  root.write("sys/fs/cgroup/jobs/ours/memory.max", "max\n");
  root.write("sys/fs/cgroup/jobs/ours/cpu.max", "max 100000\n");
  EXPECT_EQ(machine().limits.free_memory, 8 * GiB);
  EXPECT_EQ(machine().usable_threads(), 16);

  root.write("sys/fs/cgroup/jobs/memory.max", "1000000\n");
  root.write("sys/fs/cgroup/jobs/memory.current", "600000\n");
  root.write("sys/fs/cgroup/jobs/memory.stat", "anon 100000\ninactive_file 500000\n");
  root.write("sys/fs/cgroup/jobs/cpu.max", "450000 100000\n");
  EXPECT_EQ(machine().limits.free_memory, 900'000);
  EXPECT_EQ(machine().usable_threads(), 4);
}

TEST_F(Cgroup, Version1LimitsApplyInAContainer) {
  root.write("proc/self/cgroup", "5:memory:/docker/abc\n4:cpu,cpuacct:/docker/abc\n");
  root.write("sys/fs/cgroup/memory/memory.limit_in_bytes", "5000\n");
  root.write("sys/fs/cgroup/memory/memory.usage_in_bytes", "1000\n");
  root.write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "50000\n");
  root.write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
  EXPECT_EQ(machine().limits.free_memory, 4000);
  EXPECT_EQ(machine().usable_threads(), 1);
}

TEST_F(Fixture, HugePagesMayBeOffForThisProcessAlone) {
  root.write("sys/kernel/mm/transparent_hugepage/enabled", "always [madvise] never\n");
  EXPECT_EQ(machine().huge_pages, "madvise");
  root.write("proc/self/status", "THP_enabled:\t0\n");
  EXPECT_EQ(machine().huge_pages, "never");
}

TEST(Topology, SpreadsThreadsOverCachesThenCores) {
  const Topology topology(server_topology);
  EXPECT_EQ(topology.caches(topology.spread(1)).back().bytes, 32 * MiB);
  EXPECT_EQ(topology.caches(topology.spread(8)).back().bytes, 256 * MiB);
  std::set<unsigned> cores;
  for (const unsigned cpu : topology.spread(16)) cores.insert(cpu / 2);
  EXPECT_EQ(cores.size(), 16);
}

TEST(Topology, GivesEachThreadItsOwnCpuWhileThereAreEnough) {
  const Topology topology(server_topology);
  for (int threads = 1; threads <= topology.cpu_count(); ++threads) {
    const std::vector<unsigned> cpus = topology.spread(threads);
    EXPECT_EQ(std::set(cpus.begin(), cpus.end()).size(), threads);
  }
}

}  // namespace
}  // namespace saturate::test
