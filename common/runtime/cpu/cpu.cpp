#include "common/runtime/cpu/cpu.hpp"

#include <fmt/format.h>

#include <stdexcept>

namespace saturate {
namespace {

std::vector<unsigned> cpus_of(const Stage& stage) {
  const Config& config = stage.config();
  return stage.cpus().empty()
             ? stage.machine().topology.spread(config.threads.value(), config.cpu_node)
             : stage.cpus();
}

}  // namespace

Cpu::Cpu(const Stage& stage)
    : team_(stage.machine().topology, cpus_of(stage)),
      memory_node_(stage.config().memory_node),
      memory_(stage.machine(), team_, memory_node_),
      topology_(stage.machine().topology) {}

std::unique_ptr<Buffer> Cpu::allocate(std::size_t size, std::size_t offset) {
  std::unique_ptr<Buffer> buffer = memory_.allocate(size, offset);
  if (!memory_node_) return buffer;
  // The system falls back on other nodes in silence, and the row would be about those.
  buffer->write(Pattern::noise());
  if (!topology_.is_on_node(buffer->view(), *memory_node_)) {
    throw std::runtime_error(
        fmt::format("node {} has no room; try a smaller --size", *memory_node_));
  }
  return buffer;
}

TbbArena& Cpu::arena() {
  team_.settle();
  if (!arena_) arena_.emplace(topology_, team_.cpus());
  return *arena_;
}

}  // namespace saturate
