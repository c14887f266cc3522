#include "common/cpu/cpu.hpp"

namespace saturate {

Cpu::Cpu(const Stage& stage)
    : team_(stage.machine().topology, stage.config().threads.value()),
      memory_(stage.machine(), team_),
      topology_(stage.machine().topology) {}

TbbArena& Cpu::arena() {
  if (!arena_) arena_.emplace(topology_, team_.cpus());
  return *arena_;
}

}  // namespace saturate
