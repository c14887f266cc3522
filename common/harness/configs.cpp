#include "common/harness/configs.hpp"

#include <algorithm>
#include <initializer_list>
#include <optional>
#include <vector>

namespace saturate {
namespace {

constexpr std::size_t smallest_swept_size = 4 * KiB;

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

std::vector<std::vector<int>> gpu_sets(GpuSets kind, std::vector<int> devices,
                                       const Machine& machine) {
  if (kind == GpuSets::none) return {{}};
  if (devices.empty() && !machine.gpus.devices.empty()) devices.push_back(0);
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

/// A Config for each thread count and set of GPUs.
std::vector<Config> placements(const Place& place, const Selection& selection,
                               const Machine& machine) {
  std::vector<int> default_threads{machine.usable_threads()};
  if (place.threads == Threads::one_and_all) default_threads = {1, machine.usable_threads()};
  std::vector<Config> configs;
  for (const std::vector<int>& devices : gpu_sets(place.gpus, selection.devices, machine)) {
    for (const auto threads :
         axis(place.threads != Threads::none, selection.threads, default_threads)) {
      configs.push_back({.offset = selection.offset, .threads = threads, .devices = devices});
    }
  }
  return configs;
}

/// The sizes of a Config when none are given.
std::vector<std::size_t> default_sizes(const Family& family, const Config& config, Sweep sweep,
                                       const Room& room) {
  std::size_t largest = room.default_size(family, config);
  if (config.devices.empty() && config.flop_per_byte > compute_bound_intensity) {
    largest /= static_cast<std::size_t>(*config.flop_per_byte / compute_bound_intensity);
  }
  std::vector<std::size_t> sizes;
  if (sweep == Sweep::size) {
    for (std::size_t size = smallest_swept_size; size < largest; size *= 4) sizes.push_back(size);
  }
  sizes.push_back(largest);
  return sizes;
}

}  // namespace

void for_each_config(const Family& family, const Selection& selection, const Machine& machine,
                     const Room& room, const std::function<void(const Config&)>& visit) {
  if (family.by_intensity != (selection.sweep == Sweep::intensity)) return;
  const std::vector<Config> bases = placements(family.place, selection, machine);
  const auto visit_bases = [&](std::optional<ElementType> type,
                               std::optional<std::size_t> given_size,
                               std::optional<int> intensity) {
    for (Config config : bases) {
      config.type = type;
      config.flop_per_byte = intensity;
      for (const std::size_t size : given_size
                                        ? std::vector{*given_size}
                                        : default_sizes(family, config, selection.sweep, room)) {
        config.size = type ? size - size % size_of(*type) : size;
        visit(config);
      }
    }
  };
  for (const auto type : axis(family.typed, selection.types, {ElementType::f32})) {
    for (const auto size : axis(!selection.sizes.empty(), selection.sizes, {})) {
      for (const auto intensity : axis<int>(family.by_intensity, {}, intensities)) {
        visit_bases(type, size, intensity);
      }
    }
  }
}

}  // namespace saturate
