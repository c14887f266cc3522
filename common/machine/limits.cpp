#include "common/machine/limits.hpp"

#include <algorithm>
#include <fstream>
#include <limits>
#include <sstream>

#include "common/base/text.hpp"
#include "common/base/units.hpp"
#include "common/machine/system_files.hpp"

namespace saturate {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t unlimited = std::numeric_limits<std::size_t>::max();

/// The first of two files, the v2 and the v1 name, that holds a number.
std::optional<std::size_t> read_bytes(const fs::path& v2, const fs::path& v1) {
  const auto bytes = to_number<std::size_t>(read_text(v2));
  return bytes ? bytes : to_number<std::size_t>(read_text(v1));
}

std::optional<std::size_t> free_memory_in(const fs::path& group) {
  // Past memory.high the kernel throttles the process, which would pass for low bandwidth.
  const std::size_t limit = std::min(
      read_bytes(group / "memory.max", group / "memory.limit_in_bytes").value_or(unlimited),
      to_number<std::size_t>(read_text(group / "memory.high")).value_or(unlimited));
  if (limit == unlimited) return std::nullopt;

  std::size_t used =
      read_bytes(group / "memory.current", group / "memory.usage_in_bytes").value_or(0);
  Fields stat = read_fields(group / "memory.stat", ' ');
  const std::string scope = stat.contains("total_inactive_file") ? "total_" : "";
  for (const char* cache : {"inactive_file", "active_file"}) {
    used -= std::min(used, to_number<std::size_t>(stat[scope + cache]).value_or(0));
  }
  return limit - std::min(limit, used);
}

std::optional<double> cpu_quota_in(const fs::path& group) {
  // v2 keeps both numbers in one file, v1 in two.
  std::istringstream text(read_text(group / "cpu.max") + read_text(group / "cpu.cfs_quota_us") +
                          ' ' + read_text(group / "cpu.cfs_period_us"));
  double quota = 0;
  double period = 0;
  if (text >> quota >> period && quota > 0 && period > 0) return quota / period;
  return std::nullopt;
}

/// The number that a field of /proc starts with.
std::optional<std::size_t> leading_number(const std::string& text) {
  std::size_t number = 0;
  return std::istringstream(text) >> number ? std::optional(number) : std::nullopt;
}

/// What ulimit -v and ulimit -d leave, which batch systems set.
std::optional<std::size_t> free_address_space(const fs::path& root) {
  const std::string limits = read_text(root / "proc/self/limits");
  Fields status = read_fields(root / "proc/self/status", ':');
  std::optional<std::size_t> free;
  for (const auto& [name, usage] :
       {std::pair<std::string_view, const char*>{"Max address space", "VmSize"},
        {"Max data size", "VmData"}}) {
    const std::size_t at = limits.find(name);
    const auto limit =
        at == std::string::npos ? std::nullopt : leading_number(limits.substr(at + name.size()));
    const std::size_t used = leading_number(status[usage]).value_or(0) * KiB;
    if (limit) free = std::min(free.value_or(unlimited), *limit - std::min(*limit, used));
  }
  return free;
}

}  // namespace

/// A container sees only the top of each path; folders that are absent read as unlimited.
std::vector<fs::path> cgroup_folders(const fs::path& root) {
  std::vector<fs::path> folders;
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string id, controllers, group; std::getline(groups, id, ':') &&
                                           std::getline(groups, controllers, ':') &&
                                           std::getline(groups, group);) {
    folders.push_back(root / "sys/fs/cgroup" / controllers);
    for (const fs::path& part : fs::path(group).relative_path()) {
      folders.push_back(folders.back() / part);
    }
  }
  return folders;
}

std::size_t Limits::room_beside(int threads) const {
  if (!free_address_space) return free_memory;
  // Each may get a stack for a thread of ours, for a helper, and for oneTBB's worker.
  const std::size_t for_threads = static_cast<std::size_t>(threads) * 24 * MiB;
  return std::min(free_memory, *free_address_space - std::min(*free_address_space, for_threads));
}

Limits read_limits(const fs::path& root) {
  Limits limits{unlimited, std::nullopt, free_address_space(root)};
  if (const auto kibibytes =
          leading_number(read_fields(root / "proc/meminfo", ':')["MemAvailable"])) {
    limits.free_memory = std::min(limits.free_memory, *kibibytes * KiB);
  }
  for (const fs::path& group : cgroup_folders(root)) {
    if (const auto bytes = free_memory_in(group)) {
      limits.free_memory = std::min(limits.free_memory, *bytes);
    }
    if (const auto quota = cpu_quota_in(group)) {
      limits.cpu_quota = std::min(limits.cpu_quota.value_or(*quota), *quota);
    }
  }
  return limits;
}

}  // namespace saturate
