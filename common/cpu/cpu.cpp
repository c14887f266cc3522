#include "common/cpu/cpu.hpp"

#include "common/memory/host_buffer.hpp"

namespace saturate {

Cpu::Cpu(const Stage& stage)
    : team_(stage.machine().topology, stage.config().threads.value()),
      topology_(stage.machine().topology),
      caches_(topology_.caches(team_.cpus())) {}

TbbArena& Cpu::arena() {
  if (!arena_) arena_.emplace(topology_, team_.cpus());
  return *arena_;
}

bool Cpu::fits_in_cache(std::size_t bytes) const {
  return !caches_.empty() && bytes <= caches_.back().capacity;
}

bool Cpu::fits_in_core_caches(std::size_t bytes) const {
  return caches_.size() >= 2 && bytes <= caches_[caches_.size() - 2].capacity;
}

std::unique_ptr<Buffer> Cpu::allocate(std::size_t size, std::size_t offset) {
  return std::make_unique<HostBuffer>(team_, size, offset);
}

}  // namespace saturate
