#include "common/harness/plan.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <set>

#include "common/base/error.hpp"
#include "common/base/filter.hpp"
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

/// A name that a filter for the variant's rows would match.
std::string start_of_rows(const Variant& variant) {
  return variant.name() + (variant.family.typed ? "/f32/" : "/");
}

bool is_named(const Variant& variant, const Filter& filter) {
  return filter.matches(start_of_rows(variant)) || filter.matches(variant.name());
}

/// Why variants that can run here, and that the filter names, have no rows all the same.
std::vector<std::string> unmet_conditions(const Selection& selection, const Machine& machine) {
  std::vector<std::string> reasons;
  const Filter wanted(selection.filter);
  for (const Variant& variant : registry()) {
    if (!is_named(variant, wanted)) continue;
    const auto need = [&](bool unmet, std::string_view what) {
      if (unmet) reasons.push_back(fmt::format("{} {}", variant.name(), what));
    };
    const Family& family = variant.family;
    if (family.place.uses_gpu() && machine.gpus.devices.empty()) continue;
    const bool for_intensity = selection.sweep == Sweep::intensity;
    need(family.place.gpus == GpuSets::pairs && selection.devices.size() < 2,
         "needs two GPUs, as in --device=0,1");
    need(variant.about.single_threaded && !selection.threads.empty() &&
             std::ranges::count(selection.threads, 1) == 0,
         "runs on one thread only, which --threads leaves out");
    need(family.by_intensity && !for_intensity, "runs only in --sweep=intensity");
    const auto takes = [&](ElementType type) {
      return variant.about.type.value_or(type) == type &&
             !(family.floats_only && type == ElementType::i32);
    };
    need(!selection.types.empty() && std::ranges::none_of(selection.types, takes),
         "takes none of the types in --type");
  }
  return reasons;
}

UsageError no_rows(const Selection& selection, const Machine& machine) {
  std::vector<std::string> reasons = absences(machine, selection.filter);
  std::ranges::move(unmet_conditions(selection, machine), std::back_inserter(reasons));
  const Filter wanted(selection.filter);
  const auto named = [&](const Variant& variant) { return is_named(variant, wanted); };
  if (!reasons.empty() && std::ranges::any_of(registry(), named))
    return UsageError("no benchmark can run: {}", fmt::join(reasons, "; "));
  reasons.emplace_back("--benchmark_list_tests --benchmark_filter=all names the rows");
  return UsageError("no benchmark matches '{}': {}", selection.filter, fmt::join(reasons, "; "));
}

/// Gathers the groups, each row once.
class Planner {
 public:
  Planner(const Selection& selection, const Machine& machine, const Room& room)
      : machine_(machine), room_(room), filter_(selection.filter) {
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
      const auto is_unfit = [&](int device) {
        return !lacking_in(machine_.gpu(device), variant).empty();
      };
      if (std::ranges::any_of(group.config.devices, is_unfit)) continue;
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

  const Machine& machine_;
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
  if (groups.empty()) throw no_rows(selection, machine);
  return groups;
}

std::vector<std::string> absences(const Machine& machine, const std::string& filter) {
  const Filter wanted(filter);
  // A build without CUDA cannot tell, as it does not know the names of the GPU variants.
  bool gpu_wanted =
      std::ranges::none_of(registry(), [](auto& v) { return v.family.place.uses_gpu(); });
  std::map<std::string, std::vector<std::string>> names_by_reason;
  for (const Variant& variant : registry()) {
    const bool named = wanted.matches(start_of_rows(variant));
    gpu_wanted |= named && variant.family.place.uses_gpu();
    if (const std::string why = variant.about.missing(); named && !why.empty()) {
      names_by_reason[why].push_back(variant.name());
    }
    for (int device = 0; const GpuModel& gpu : machine.gpus.devices) {
      if (const std::string lack = lacking_in(gpu, variant); named && !lack.empty())
        names_by_reason[fmt::format("GPU {} {}", device, lack)].push_back(variant.name());
      ++device;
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
