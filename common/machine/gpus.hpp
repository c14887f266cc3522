#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "common/machine/pcie.hpp"
#include "common/machine/peak.hpp"

namespace saturate {

struct GpuModel {
  std::string name;
  std::string pci_address;  // the same under any CUDA_VISIBLE_DEVICES, unlike the index
  std::string compute_capability;
  int multiprocessors = 0;
  std::size_t memory = 0;
  std::size_t l2_cache = 0;
  Peak peak;
  bool on_pcie = true;  // not if it shares the host's memory or has NVLink to it, as GH200 does
  HostLink link;
};

struct Gpus {
  std::vector<GpuModel> devices;  // by CUDA index
  std::string why_none;
};

/// Creates no CUDA context, so it takes no memory on any card.
[[nodiscard]] Gpus find_gpus();

/// Creates a context on the card: ask only about one that is going to be used. Nothing if that
/// fails, which the card's rows will then report.
[[nodiscard]] std::optional<std::size_t> free_gpu_memory(int device);

struct GpuMemoryBus {
  int clock_kilohertz;
  int bits;
  bool integrated;
};

[[nodiscard]] Peak gpu_memory_peak(const GpuMemoryBus& bus);

}  // namespace saturate
