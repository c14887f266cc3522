#include "common/cpu/cpu.hpp"

#include <algorithm>

#include "common/memory/host_buffer.hpp"

namespace saturate {
namespace {

std::size_t dependable_cache(const Topology& topology, const Team& team) {
  // A thread keeps only a part of a last-level cache that serves a whole large socket.
  constexpr std::size_t most_for_a_thread = 33 * MiB;
  const auto caches = topology.caches(team.cpus());
  if (caches.empty()) return 0;
  return std::min(caches.back().capacity, team.cpus().size() * most_for_a_thread);
}

}  // namespace

Cpu::Cpu(const Stage& stage)
    : team_(stage.machine().topology, stage.config().threads.value()),
      topology_(stage.machine().topology),
      cache_bytes_(dependable_cache(topology_, team_)) {}

TbbArena& Cpu::arena() {
  if (!arena_) arena_.emplace(topology_, team_.cpus());
  return *arena_;
}

std::unique_ptr<Buffer> Cpu::allocate(std::size_t size, std::size_t offset) {
  return std::make_unique<HostBuffer>(team_, size, offset);
}

}  // namespace saturate
