#include "common/machine/nvml.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <optional>

namespace saturate {
namespace {

// From nvml.h, which not every CUDA toolkit has.
constexpr int multiprocessor_clock = 1;
constexpr int memory_clock = 2;
constexpr int sent_bytes = 0;
constexpr int received_bytes = 1;
// The power cap, and the slowdowns for heat and by hardware. Not idleness or a user's setting.
constexpr unsigned long long throttling = 0x04 | 0x08 | 0x20 | 0x40 | 0x80;

/// Whether the library has the function, and it succeeded.
template <class... Args>
bool call(void* library, const char* name, Args... args) {
  const auto function = reinterpret_cast<int (*)(Args...)>(dlsym(library, name));
  return function != nullptr && function(args...) == 0;
}

std::optional<double> clock_of(void* library, void* device, int kind) {
  unsigned megahertz = 0;
  if (!call(library, "nvmlDeviceGetClockInfo", device, kind, &megahertz)) return std::nullopt;
  return megahertz;
}

std::optional<double> is_throttled(void* library, void* device) {
  unsigned long long reasons = 0;
  if (!call(library, "nvmlDeviceGetCurrentClocksThrottleReasons", device, &reasons))
    return std::nullopt;
  return (reasons & throttling) != 0 ? 1 : 0;
}

}  // namespace

Nvml::Nvml() {
  void* const opened = dlopen("libnvidia-ml.so.1", RTLD_NOW);
  if (opened == nullptr) return;
  const std::shared_ptr<void> loaded(opened, dlclose);
  if (!call(opened, "nvmlInit_v2")) return;
  library_.reset(opened, [loaded](void* library) { call(library, "nvmlShutdown"); });
}

std::map<std::string, double> Nvml::clocks(const std::vector<std::string>& pci_addresses) const {
  std::map<std::string, double> figures;
  const auto keep_worst = [&](const std::string& name, std::optional<double> value) {
    if (!value) return;
    double& kept = figures.emplace(name, *value).first->second;
    kept = name == gpu_throttled ? std::max(kept, *value) : std::min(kept, *value);
  };
  for (const std::string& address : pci_addresses) {
    void* const library = library_.get();
    void* const device = device_at(address);
    if (device == nullptr) return {};
    keep_worst(gpu_clock, clock_of(library, device, multiprocessor_clock));
    keep_worst(gpu_memory_clock, clock_of(library, device, memory_clock));
    keep_worst(gpu_throttled, is_throttled(library, device));
  }
  return figures;
}

bool Nvml::has_one_user(const std::string& pci_address) const {
  void* const device = device_at(pci_address);
  if (device == nullptr) return false;
  unsigned users = 0;
  for (const char* name :
       {"nvmlDeviceGetComputeRunningProcesses_v3", "nvmlDeviceGetGraphicsRunningProcesses_v3"}) {
    unsigned count = 0;  // without room for the list, the call fails and gives its length
    call(library_.get(), name, device, &count, static_cast<void*>(nullptr));
    users += count;
  }
  return users == 1;
}

double Nvml::link_traffic(const std::string& pci_address) const {
  void* const device = device_at(pci_address);
  unsigned most = 0;
  for (const int direction : {sent_bytes, received_bytes}) {
    unsigned kilobytes = 0;
    if (device != nullptr &&
        call(library_.get(), "nvmlDeviceGetPcieThroughput", device, direction, &kilobytes))
      most = std::max(most, kilobytes);
  }
  return 1e3 * most;
}

void* Nvml::device_at(const std::string& pci_address) const {
  void* device = nullptr;
  const bool found = library_ && call(library_.get(), "nvmlDeviceGetHandleByPciBusId_v2",
                                      pci_address.c_str(), &device);
  return found ? device : nullptr;
}

}  // namespace saturate
