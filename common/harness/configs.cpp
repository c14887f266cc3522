#include "common/harness/configs.hpp"

#include <algorithm>
#include <initializer_list>
#include <iterator>
#include <optional>
#include <set>
#include <vector>

#include "common/harness/sweep_points.hpp"

namespace saturate {
namespace {

// FLOPs per byte: closer together where CPUs and links tend to cross.
constexpr std::initializer_list<int> intensities{1,  2,  4,   8,   12,  16,   24,   32,   48,
                                                 64, 96, 128, 256, 512, 1024, 2048, 4096, 8192};

// Past this, no CPU waits for its memory, so less data gives the same rate in less time.
constexpr int compute_bound_intensity = 64;

/// The given values or else the defaults; a single empty one if the parameter does not apply.
template <class T>
std::vector<std::optional<T>> axis(bool applies, const std::vector<T>& given,
                                   const std::vector<T>& defaults) {
  if (!applies) return {std::nullopt};
  const std::vector<T>& values = given.empty() ? defaults : given;
  return {values.begin(), values.end()};
}

/// The types that variants of the family take alone.
std::set<ElementType> named_types(const Family& family) {
  std::set<ElementType> types;
  for (const Variant& variant : registry()) {
    if (variant.family == family && variant.about.type) types.insert(*variant.about.type);
  }
  return types;
}

std::vector<std::vector<int>> gpu_sets(GpuSets kind, const Selection& selection,
                                       const Machine& machine) {
  if (kind == GpuSets::none) return {{}};
  std::vector<int> devices = selection.devices;
  // A launcher that hides the other ranks' GPUs leaves each rank one, whose index is 0.
  if (const auto count = static_cast<int>(machine.gpus.devices.size());
      devices.empty() && count > 0) {
    devices.push_back(selection.rank.value_or(Rank()).on_host % count);
  }
  std::vector<std::vector<int>> sets;
  for (const int& device : devices) {
    if (kind != GpuSets::pairs) {
      sets.push_back({device});
      continue;
    }
    for (const int& other : devices) {
      if (&other != &device) sets.push_back({device, other});
    }
  }
  if (kind == GpuSets::each_then_all && devices.size() > 1) sets.push_back(devices);
  return sets;
}

std::vector<int> default_threads(const Family& family, Sweep sweep, const Machine& machine) {
  const int all = machine.usable_threads();
  if (sweep == Sweep::threads) return swept_threads(all);
  if (family.place.threads == Threads::one_and_all && sweep != Sweep::odd) return {1, all};
  return {all};
}

/// A Config for each thread count, and each set of GPUs or pair of NUMA nodes.
std::vector<Config> placements(const Family& family, const Selection& selection,
                               const Machine& machine) {
  const Place& place = family.place;
  const bool by_node = selection.sweep == Sweep::numa && !place.uses_gpu();
  const bool threaded = place.threads != Threads::none && !(by_node && selection.threads.empty());
  std::vector<Config> configs;
  for (const std::vector<int>& devices : gpu_sets(place.gpus, selection, machine)) {
    for (const auto threads :
         axis(threaded, selection.threads, default_threads(family, selection.sweep, machine))) {
      Config config{.offset = selection.offset, .threads = threads, .devices = devices};
      if (family.single_loads && selection.threads.empty()) config.threads = 1;
      std::ranges::copy(by_node ? node_pairs(config, machine) : std::vector(1, config),
                        std::back_inserter(configs));
    }
  }
  return configs;
}

/// A Config at the sizes that it has when none is given.
std::vector<Config> at_default_sizes(const Family& family, Config config, Sweep sweep,
                                     const Room& room) {
  config.size = room.default_size(family, config);
  if (config.devices.empty() && config.flop_per_byte > compute_bound_intensity) {
    config.size /= static_cast<std::size_t>(*config.flop_per_byte / compute_bound_intensity);
  }
  if (sweep == Sweep::size || (sweep == Sweep::none && family.single_loads)) {
    return swept_sizes(family, config);
  }
  if (sweep != Sweep::odd) return {config};
  std::vector<Config> configs;
  const std::vector<std::size_t> sizes = round_sizes(config.size);
  for (const std::size_t size : sizes) {
    config.size = size;
    std::ranges::copy(odd_neighbours(config, size == sizes[sizes.size() / 2]),
                      std::back_inserter(configs));
  }
  return configs;
}

std::vector<Config> at_size(const Family& family, Config config, std::optional<std::size_t> given,
                            Sweep sweep, const Room& room) {
  config.size = given.value_or(0);
  std::vector<Config> configs = !given ? at_default_sizes(family, config, sweep, room)
                                : sweep == Sweep::odd ? odd_neighbours(config, true)
                                                      : std::vector(1, config);
  for (Config& each : configs) each.size -= each.type ? each.size % size_of(*each.type) : 0;
  return configs;
}

}  // namespace

void for_each_config(const Family& family, const Selection& selection, const Machine& machine,
                     const Room& room, const std::function<void(const Config&)>& visit) {
  if (family.by_intensity != (selection.sweep == Sweep::intensity)) return;
  std::set<ElementType> types = named_types(family);
  const bool filter_asks = !selection.filter.empty() && !selection.filter.starts_with('-');
  if (family.on_request && !filter_asks && types.empty()) return;
  types.insert(ElementType::f32);
  const std::vector<Config> bases = placements(family, selection, machine);
  const auto visit_bases = [&](std::optional<ElementType> type, std::optional<std::size_t> size,
                               std::optional<int> intensity) {
    for (Config base : bases) {
      base.type = type;
      base.flop_per_byte = intensity;
      std::ranges::for_each(at_size(family, base, size, selection.sweep, room), visit);
    }
  };
  for (const auto type : axis(family.typed, selection.types, {types.begin(), types.end()})) {
    if (family.floats_only && type == ElementType::i32) continue;
    for (const auto size : axis(!selection.sizes.empty(), selection.sizes, {})) {
      for (const auto intensity : axis<int>(family.by_intensity, {}, intensities)) {
        visit_bases(type, size, intensity);
      }
    }
  }
}

}  // namespace saturate
