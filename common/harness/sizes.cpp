#include "common/harness/sizes.hpp"

#include <algorithm>

#include "common/error.hpp"
#include "common/memory/buffer.hpp"

namespace saturate {
namespace {

/// With margins, whole huge pages, page tables, and what threads and variants take on the side.
std::size_t memory_needed(const Family& family, std::size_t size) {
  const std::size_t buffers = static_cast<std::size_t>(family.buffers) * (size + 2 * huge_page);
  return buffers + buffers / 256 + 8 * MiB;
}

}  // namespace

std::size_t Room::default_size(const Family& family, std::optional<int> device) const {
  std::size_t size = 4 * GiB;
  if (!device) {
    const auto caches = machine_.caches();
    const std::size_t last_level = caches.empty() ? 0 : caches.back().bytes;
    size = std::max(GiB, round_up(cache_multiple * last_level, 64 * MiB));
  }
  // Halving keeps the names of rows the same while the free memory wavers.
  while (size > MiB && memory_needed(family, size) > free_bytes(device) / 5 * 4) size /= 2;
  return size;
}

void Room::require(const Group& group) const {
  const auto& device = group.config.device;
  const std::size_t needed = memory_needed(group.family, group.config.size);
  if (needed <= free_bytes(device)) return;
  throw UsageError("{} at a size of {} needs {} of memory, but only {} is free {}",
                   name_of(group.family), exact_bytes(group.config.size), rounded_bytes(needed),
                   rounded_bytes(free_bytes(device)),
                   device ? fmt::format("on GPU {}", *device) : "for this process");
}

std::size_t Room::free_bytes(std::optional<int> device) const {
  if (!device) return machine_.limits.free_memory;
  const auto known = free_on_gpu_.find(*device);
  return known != free_on_gpu_.end() ? known->second : machine_.gpu(*device).memory;
}

}  // namespace saturate
