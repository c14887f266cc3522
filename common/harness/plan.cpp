#include "common/harness/plan.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "common/error.hpp"
#include "common/filter.hpp"
#include "common/harness/configs.hpp"

namespace saturate {
namespace {

// oneTBB starts this many threads on any machine, and more only if there are CPUs for them.
constexpr int max_threads_anywhere = 256;
constexpr std::size_t max_devices = 64;
constexpr std::size_t max_rows = 100'000;

void check_hardware(const Selection& selection, const Machine& machine) {
  const auto& [gpus, why_none] = machine.gpus;
  if (selection.devices.size() > max_devices)
    throw UsageError("--device: the limit is {} GPUs", max_devices);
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
  if (config.flop_per_byte && config.type == ElementType::i32) {
    throw UsageError("--sweep=intensity counts FLOPs, so --type must be f32 or f64");
  }
  const std::size_t element = size_of(*config.type);
  if (config.size > 0 && config.offset % element == 0) return;
  throw UsageError(
      "{} for {}, which works on whole {} elements of {} bytes; a filter such as "
      "--benchmark_filter=-{} leaves it out",
      config.size == 0 ? "--size is too small"
                       : fmt::format("--offset={} does not do", config.offset),
      group.family.name, name_of(*config.type), element, group.family.name);
}

/// Gathers the groups, each row once.
class Planner {
 public:
  Planner(const Selection& selection, const Machine& machine, const Room& room)
      : room_(room), filter_(selection.filter) {
    std::vector<Family> done;
    for (const Variant& variant : registry()) {
      if (std::ranges::find(done, variant.family) != done.end()) continue;
      done.push_back(variant.family);
      for_each_config(variant.family, selection, machine, room, [&](const Config& config) {
        add_group({variant.family, config, {}});
      });
    }
  }

  std::vector<Group> groups;

 private:
  void add_group(Group group) {
    for (const Variant& variant : registry()) {
      if (variant.family != group.family || !variant.about.missing().empty()) continue;
      if (variant.about.single_threaded && group.config.threads != 1) continue;
      if (variant.about.type && variant.about.type != group.config.type) continue;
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

  const Room& room_;
  Filter filter_;
  std::set<std::string> names_;
  std::size_t candidates_ = 0;
};

}  // namespace

std::vector<Group> make_plan(const Selection& selection, const Machine& machine,
                             const FreeGpuMemory& free_memory) {
  check_variants(registry());
  check_hardware(selection, machine);
  Room room(machine);
  if (free_memory) {
    std::set<int> devices;
    for (const Group& group : Planner(selection, machine, room).groups) {
      devices.insert(group.config.devices.begin(), group.config.devices.end());
    }
    for (const int device : devices) {
      if (const auto bytes = free_memory(device)) room.set_free_gpu_memory(device, *bytes);
    }
  }
  std::vector<Group> groups = Planner(selection, machine, room).groups;
  if (groups.empty()) {
    std::vector<std::string> reasons = absences(machine, selection.filter);
    if (!machine.gpus.devices.empty() && Filter(selection.filter).matches("memcpy/peer/runtime/")) {
      reasons.emplace_back("memcpy/peer needs two GPUs, as in --device=0,1");
    }
    reasons.emplace_back("--benchmark_list_tests --benchmark_filter=all names the rows");
    if (selection.filter.empty())
      throw UsageError("no benchmark can run: {}", fmt::join(reasons, "; "));
    throw UsageError("no benchmark matches '{}': {}", selection.filter, fmt::join(reasons, "; "));
  }
  return groups;
}

std::vector<std::string> absences(const Machine& machine, const std::string& filter) {
  const Filter wanted(filter);
  // A build without CUDA cannot tell, as it does not know the names of the GPU variants.
  bool gpu_wanted =
      std::ranges::none_of(registry(), [](auto& v) { return v.family.place.uses_gpu(); });
  std::map<std::string, std::vector<std::string>> names_by_reason;
  for (const Variant& variant : registry()) {
    const bool named = wanted.matches(variant.name() + (variant.family.typed ? "/f32/" : "/"));
    gpu_wanted |= named && variant.family.place.uses_gpu();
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
