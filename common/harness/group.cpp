#include "common/harness/group.hpp"

#include <fmt/ranges.h>

#include "common/base/units.hpp"

namespace saturate {

std::string row_name(const Variant& variant, const Config& config) {
  std::string name = variant.name();
  if (config.type) name += fmt::format("/{}", name_of(*config.type));
  name += '/' + exact_bytes(config.size);
  if (config.offset != 0) name += fmt::format("/offset:{}", config.offset);
  if (config.flop_per_byte) name += fmt::format("/flop_per_byte:{}", *config.flop_per_byte);
  if (config.threads) name += fmt::format("/threads:{}", *config.threads);
  if (config.passes) name += fmt::format("/passes:{}", *config.passes);
  if (config.cpu_node) name += fmt::format("/cpu_node:{}", *config.cpu_node);
  if (config.memory_node) name += fmt::format("/memory_node:{}", *config.memory_node);
  if (!config.devices.empty()) name += fmt::format("/device:{}", fmt::join(config.devices, ","));
  return name + "/real_time";  // Google Benchmark's mark for rates by the wall clock
}

}  // namespace saturate
