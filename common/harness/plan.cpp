#include "common/harness/plan.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "common/error.hpp"
#include "common/harness/filter.hpp"
#include "common/harness/sizes.hpp"

namespace saturate {
namespace {

// oneTBB starts this many threads on any machine, and more only if there are CPUs for them.
constexpr int max_threads_anywhere = 256;
constexpr std::size_t max_rows = 100'000;

template <class T>
std::vector<T> given_or(const std::vector<T>& given, const std::vector<T>& defaults) {
  return given.empty() ? defaults : given;
}

void check_hardware(const Selection& selection, const Machine& machine) {
  const auto& [gpus, why_none] = machine.gpus;
  for (const int device : selection.devices) {
    if (static_cast<std::size_t>(device) < gpus.size()) continue;
    throw UsageError("--device: there is no GPU {}: {}", device,
                     gpus.empty() ? why_none : fmt::format("the last is {}", gpus.size() - 1));
  }
  const int most = std::max(max_threads_anywhere, machine.topology.cpu_count());
  for (const int threads : selection.threads) {
    if (threads > most) throw UsageError("--threads: {} is past the limit of {}", threads, most);
  }
}

void check_elements(const Group& group) {
  const Config& config = group.config;
  if (!config.type) return;
  const std::size_t element = size_of(*config.type);
  if (config.size > 0 && config.offset % element == 0) return;
  throw UsageError(
      "{} for {}, which works on whole {} elements of {} bytes; a filter such as "
      "--benchmark_filter=-{} leaves it out",
      config.size == 0 ? "--size is too small"
                       : fmt::format("--offset={} does not do", config.offset),
      group.family.name, name_of(*config.type), element, group.family.name);
}

/// A Config for each thread count or GPU, still without a size or a type.
std::vector<Config> placements(Place place, const Selection& selection, const Machine& machine) {
  std::vector<Config> configs;
  if (place == Place::cpu) {
    for (const int threads : given_or(selection.threads, {1, machine.usable_threads()})) {
      configs.push_back({.offset = selection.offset, .threads = threads});
    }
  } else if (!machine.gpus.devices.empty()) {
    for (const int device : given_or(selection.devices, {0})) {
      configs.push_back({.offset = selection.offset, .device = device});
    }
  }
  return configs;
}

/// Gathers the groups, each row once.
class Planner {
 public:
  Planner(const Selection& selection, const Machine& machine, const Room& room)
      : selection_(selection), machine_(machine), room_(room), filter_(selection.filter) {
    std::vector<Family> done;
    for (const Variant& variant : registry()) {
      if (std::ranges::find(done, variant.family) != done.end()) continue;
      add_family(done.emplace_back(variant.family));
    }
  }

  std::vector<Group> groups;

 private:
  void add_family(const Family& family) {
    if (!family.typed) return add_sizes(family, std::nullopt);
    for (const auto type : given_or(selection_.types, {ElementType::f32})) add_sizes(family, type);
  }

  void add_sizes(const Family& family, std::optional<ElementType> type) {
    for (const std::size_t given : given_or<std::size_t>(selection_.sizes, {0})) {
      for (Config config : placements(family.place, selection_, machine_)) {
        config.type = type;
        config.size = given != 0 ? given : room_.default_size(family, config.device);
        if (type) config.size -= config.size % size_of(*type);
        add_group({family, config, {}});
      }
    }
  }

  void add_group(Group group) {
    for (const Variant& variant : registry()) {
      if (variant.family != group.family || !variant.about.missing().empty()) continue;
      if (variant.about.single_threaded && group.config.threads != 1) continue;
      if (++candidates_ > max_rows) {
        throw UsageError("the sizes, types, threads and devices make over {} rows", max_rows);
      }
      const std::string name = row_name(variant, group.config);
      if (filter_.matches(name) && names_.insert(name).second) group.variants.push_back(&variant);
    }
    if (group.variants.empty()) return;
    check_elements(group);
    room_.require(group);
    groups.push_back(std::move(group));
  }

  const Selection& selection_;
  const Machine& machine_;
  const Room& room_;
  Filter filter_;
  std::set<std::string> names_;
  std::size_t candidates_ = 0;
};

}  // namespace

std::vector<Group> make_plan(const Selection& selection, const Machine& machine,
                             const FreeGpuMemory& free_memory) {
  check_hardware(selection, machine);
  Room room(machine);
  if (free_memory) {
    std::set<int> devices;
    for (const Group& group : Planner(selection, machine, room).groups) {
      if (group.config.device) devices.insert(*group.config.device);
    }
    for (const int device : devices) {
      if (const auto bytes = free_memory(device)) room.set_free_gpu_memory(device, *bytes);
    }
  }
  std::vector<Group> groups = Planner(selection, machine, room).groups;
  if (groups.empty()) {
    const auto reasons = absences(machine, selection.filter);
    throw UsageError("no benchmark matches '{}': {}", selection.filter,
                     reasons.empty() ? "--benchmark_list_tests without a filter names them all"
                                     : fmt::format("{}", fmt::join(reasons, "; ")));
  }
  return groups;
}

std::vector<std::string> absences(const Machine& machine, const std::string& filter) {
  const Filter wanted(filter);
  // A build without CUDA does not know the GPU variants' names.
  bool gpu_wanted = filter.find("gpu") != std::string::npos && !filter.starts_with('-');
  std::map<std::string, std::vector<std::string>> names_by_reason;
  for (const Variant& variant : registry()) {
    const bool named = wanted.matches(variant.name() + '/');
    gpu_wanted |= wanted.matches(fmt::format("{}/gpu/", variant.family.name)) ||
                  (named && variant.family.place == Place::gpu);
    if (const std::string why = variant.about.missing(); named && !why.empty()) {
      names_by_reason[why].push_back(variant.name());
    }
  }
  std::vector<std::string> lines;
  if (gpu_wanted && machine.gpus.devices.empty()) {
    lines.push_back("GPU rows are absent because " + machine.gpus.why_none);
  }
  for (const auto& [why, names] : names_by_reason) {
    lines.push_back(fmt::format("{} cannot run because {}", fmt::join(names, ", "), why));
  }
  return lines;
}

}  // namespace saturate
