#include "common/harness/gpu_clocks.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <optional>

namespace saturate {
namespace {

// From nvml.h, which not every CUDA toolkit has.
constexpr int multiprocessor_clock = 1;
constexpr int memory_clock = 2;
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

GpuClocks::GpuClocks() {
  void* const opened = dlopen("libnvidia-ml.so.1", RTLD_NOW);
  if (opened == nullptr) return;
  const std::shared_ptr<void> loaded(opened, dlclose);
  if (!call(opened, "nvmlInit_v2")) return;
  library_.reset(opened, [loaded](void* library) { call(library, "nvmlShutdown"); });
}

std::map<std::string, double> GpuClocks::read(const std::vector<std::string>& pci_addresses) const {
  std::map<std::string, double> figures;
  const auto keep_worst = [&](const std::string& name, std::optional<double> value) {
    if (!value) return;
    double& kept = figures.emplace(name, *value).first->second;
    kept = name == gpu_throttled ? std::max(kept, *value) : std::min(kept, *value);
  };
  for (const std::string& address : pci_addresses) {
    void* const library = library_.get();
    void* device = nullptr;
    if (library == nullptr ||
        !call(library, "nvmlDeviceGetHandleByPciBusId_v2", address.c_str(), &device))
      return {};
    keep_worst(gpu_clock, clock_of(library, device, multiprocessor_clock));
    keep_worst(gpu_memory_clock, clock_of(library, device, memory_clock));
    keep_worst(gpu_throttled, is_throttled(library, device));
  }
  return figures;
}

}  // namespace saturate
