// Stands in for the driver's libnvidia-ml.so.1. A GPU's address spells what it reports: its clock,
// its memory's clock or 0 for "not supported", and its reasons for throttling.

#include <array>
#include <sstream>
#include <string>

namespace {

constexpr int uninitialized = 1;
constexpr int not_supported = 3;
constexpr int insufficient_size = 7;

int starts = 0;

std::array<unsigned, 3> figures_of(const void* device) {
  std::array<unsigned, 3> figures{};
  std::istringstream(static_cast<const char*>(device)) >> figures[0] >> figures[1] >> figures[2];
  return figures;
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

int nvmlInit_v2() { return ++starts > 0 ? 0 : uninitialized; }

int nvmlShutdown() { return starts-- > 0 ? 0 : uninitialized; }

int nvmlDeviceGetHandleByPciBusId_v2(const char* address, void** device) {
  *device = const_cast<char*>(address);
  return starts > 0 ? 0 : uninitialized;
}

int nvmlDeviceGetComputeRunningProcesses_v3(void* /*device*/, unsigned* count,
                                            void* /*processes*/) {
  *count = 1;
  return insufficient_size;
}

int nvmlDeviceGetClockInfo(void* device, int kind, unsigned* megahertz) {
  *megahertz = figures_of(device).at(static_cast<std::size_t>(kind - 1));
  return *megahertz > 0 ? 0 : not_supported;
}

int nvmlDeviceGetCurrentClocksThrottleReasons(void* device, unsigned long long* reasons) {
  *reasons = figures_of(device)[2];
  return 0;
}
}
#pragma GCC visibility pop
