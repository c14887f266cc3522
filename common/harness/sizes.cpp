#include "common/harness/sizes.hpp"

#include <algorithm>

#include "common/base/error.hpp"
#include "common/runtime/buffer.hpp"

namespace saturate {
namespace {

/// With margins, whole huge pages, page tables, and what threads and variants take on the side.
std::size_t memory_needed(const Family& family, std::size_t size) {
  const std::size_t buffers = static_cast<std::size_t>(family.buffers) * (size + 2 * huge_page);
  const auto scratch = static_cast<std::size_t>(family.scratch_share * static_cast<double>(size));
  return buffers + scratch + buffers / 256 + (family.place.bound == Bound::link ? 160 : 8) * MiB;
}

std::size_t defeating(std::size_t cache) { return round_up(cache_multiple * cache, 64 * MiB); }

}  // namespace

std::size_t comparison_size(const Machine& machine) {
  std::size_t size = 256 * MiB;
  std::size_t room = machine.limits.room_beside(machine.usable_threads());
  for (const CacheLevel& cache : machine.caches()) size = std::max(size, defeating(cache.bytes));
  for (const GpuModel& gpu : machine.gpus.devices) {
    size = std::max(size, defeating(gpu.l2_cache));
    room = std::min(room, gpu.memory);
  }
  while (size > MiB && 4 * size > room / 5 * 4) size /= 2;
  return size;
}

std::string Room::beside_threads(const Config& config) const {
  return machine_.limits.free_address_space && config.threads > 1
             ? fmt::format(" under its ulimit, beside the stacks of {} threads", *config.threads)
             : "";
}

std::size_t Room::default_size(const Family& family, Config config) const {
  config.size = family.place.bound == Bound::gpu_memory ? 4 * GiB : GiB;
  if (const auto caches = machine_.caches(); config.threads && !caches.empty()) {
    config.size = std::max(GiB, defeating(caches.back().bytes));
  }
  // Halving keeps the names of rows the same while the free memory wavers.
  const auto tight = [](const Demand& demand) { return demand.needed > demand.free / 5 * 4; };
  while (config.size > MiB && std::ranges::any_of(demands(family, config, 1), tight))
    config.size /= 2;
  return config.size;
}

void Room::require(const Group& group) const {
  for (const Variant* variant : group.variants) {
    for (const auto& [device, needed, free] :
         demands(group.family, group.config, variant->about.gpu_share)) {
      if (needed <= free) continue;
      throw UsageError("{} at a size of {} needs {} of memory, but only {} is free {}",
                       variant->name(), exact_bytes(group.config.size), rounded_bytes(needed),
                       rounded_bytes(free),
                       device ? fmt::format("on GPU {}", *device)
                              : "for this process" + beside_threads(group.config));
    }
  }
}

std::vector<Room::Demand> Room::demands(const Family& family, const Config& config,
                                        double gpu_share) const {
  std::vector<Demand> demands;
  if (family.place.uses_host_memory()) {
    demands.push_back({std::nullopt,
                       copies_at_once(family, config) * memory_needed(family, config.size),
                       machine_.limits.room_beside(
                           std::max(config.threads.value_or(1), machine_.usable_threads()))});
  }
  const auto on_gpu = static_cast<std::size_t>(gpu_share * static_cast<double>(config.size));
  for (const int device : config.devices) {
    const auto times = static_cast<std::size_t>(std::ranges::count(config.devices, device));
    const auto known = free_on_gpu_.find(device);
    demands.push_back({device, times * memory_needed(family, on_gpu),
                       known != free_on_gpu_.end() ? known->second : machine_.gpu(device).memory});
  }
  return demands;
}

}  // namespace saturate
