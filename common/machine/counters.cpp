#include "common/machine/counters.hpp"

#include <linux/perf_event.h>
#include <sys/syscall.h>

#include <array>

#include "common/base/text.hpp"
#include "common/machine/system_files.hpp"

namespace saturate {
namespace {

struct PerfEvent {
  const char* name;
  perf_type_id type;
  std::uint64_t config;
};

constexpr std::array<PerfEvent, 7> events{{
    {"cycles", PERF_TYPE_HARDWARE, PERF_COUNT_HW_CPU_CYCLES},
    {"instructions", PERF_TYPE_HARDWARE, PERF_COUNT_HW_INSTRUCTIONS},
    {"frontend_stalled_cycles", PERF_TYPE_HARDWARE, PERF_COUNT_HW_STALLED_CYCLES_FRONTEND},
    {"backend_stalled_cycles", PERF_TYPE_HARDWARE, PERF_COUNT_HW_STALLED_CYCLES_BACKEND},
    {"branches", PERF_TYPE_HARDWARE, PERF_COUNT_HW_BRANCH_INSTRUCTIONS},
    {"branch_misses", PERF_TYPE_HARDWARE, PERF_COUNT_HW_BRANCH_MISSES},
    {"page_faults", PERF_TYPE_SOFTWARE, PERF_COUNT_SW_PAGE_FAULTS},
}};

constexpr std::uint64_t default_unit = 0;

int open_event(const PerfEvent& event, std::uint64_t unit) {
  perf_event_attr attributes{
      .type = event.type, .size = sizeof attributes, .config = event.config | unit << 32};
  attributes.read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING;
  attributes.inherit = 1;         // a read then adds up the threads, also those that still run
  attributes.exclude_kernel = 1;  // which needs no privilege
  attributes.exclude_hv = 1;
  return static_cast<int>(
      syscall(SYS_perf_event_open, &attributes, 0, -1, -1, PERF_FLAG_FD_CLOEXEC));
}

std::string reason_for(int error) {
  if (error == ENOENT || error == EOPNOTSUPP) return "this machine has no such counter";
  if (error == EACCES || error == EPERM) {
    return "kernel.perf_event_paranoid or the container forbids perf events";
  }
  return std::strerror(error);
}

}  // namespace

std::vector<std::uint64_t> core_units(const std::filesystem::path& root) {
  std::vector<std::uint64_t> units;
  std::error_code absent;
  for (const auto& unit :
       std::filesystem::directory_iterator(root / "sys/bus/event_source/devices", absent)) {
    const auto type = to_number<std::uint64_t>(read_text(unit.path() / "type"));
    if (type && !read_text(unit.path() / "cpus").empty()) units.push_back(*type);
  }
  return units.size() > 1 ? units : std::vector{default_unit};
}

Counters::Counters(const Nvml& nvml, const std::vector<std::string>& gpus) {
  const std::vector<std::uint64_t> units = core_units("/");
  for (const PerfEvent& event : events) {
    for (const auto unit : event.type == PERF_TYPE_HARDWARE ? units : std::vector{default_unit}) {
      const int number = open_event(event, unit);
      if (number < 0) {
        unavailable_[reason_for(errno)].emplace_back(event.name);
        events_.erase(event.name);
        break;
      }
      events_.emplace(event.name, Descriptor(number, event.name));
    }
  }
  const auto told = nvml.clocks(gpus);
  for (const char* name : {gpu_clock, gpu_memory_clock, gpu_throttled}) {
    if (!gpus.empty() && !told.contains(name))
      unavailable_["the GPU's driver does not tell"].emplace_back(name);
  }
}

Counters::Reading Counters::read() const {
  Reading reading;
  for (const auto& [name, event] : events_) {
    if (Count count; ::read(event.number(), &count, sizeof count) == sizeof count) {
      reading[name].add_other_cores(count);
    }
  }
  return reading;
}

std::map<std::string, double> per_call(const Counters::Reading& before,
                                       const Counters::Reading& after, double calls) {
  std::map<std::string, double> figures;
  for (const auto& [name, end] : after) {
    const auto start = before.find(name);
    if (start == before.end()) continue;
    const auto gain = [&](std::uint64_t Counters::Count::* part) {
      return static_cast<double>(end.*part - start->second.*part);
    };
    const double running = gain(&Counters::Count::time_running);
    if (running == 0) continue;
    figures[name] =
        gain(&Counters::Count::events) * gain(&Counters::Count::time_enabled) / running / calls;
  }
  if (figures.contains("instructions") && figures.contains("cycles") && figures["cycles"] > 0) {
    figures["instructions_per_cycle"] = figures["instructions"] / figures["cycles"];
  }
  return figures;
}

}  // namespace saturate
