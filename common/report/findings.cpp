#include "common/report/findings.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "common/curve.hpp"
#include "common/harness/group.hpp"

namespace saturate {
namespace {

/// The rows that differ only in what is swept.
struct Series {
  std::string name;
  const Row* first;
  Curve rates;
};

std::string series_name(const Row& row) {
  const Config& config = row.config;
  std::string name = row.variant->name();
  if (config.type) name += fmt::format(" of {}", name_of(*config.type));
  if (config.threads) name += fmt::format(", threads:{}", *config.threads);
  if (!config.devices.empty()) name += fmt::format(", GPU {}", fmt::join(config.devices, ","));
  return name;
}

std::vector<Series> series_of(std::span<const Row> rows) {
  std::vector<Series> all;
  std::map<std::string, std::size_t> indices;
  for (const Row& row : rows) {
    if (row.error) continue;
    const auto [index, is_new] = indices.emplace(series_name(row), all.size());
    if (is_new) all.push_back({index->first, &row});
    const auto intensity = row.config.flop_per_byte;
    double& rate =
        all[index->second].rates[intensity ? *intensity : static_cast<double>(row.config.size)];
    rate = std::max(rate, row.typical().bytes_per_second);
  }
  return all;
}

std::string size_finding(const Series& series) {
  const auto [smallest, its_rate] = *series.rates.begin();
  const double full = best_rate(series.rates);
  const Config& config = series.first->config;
  const Group group{series.first->variant->family, config};
  const double counted =
      smallest * static_cast<double>(group.bytes()) / static_cast<double>(config.size);
  const auto size_at = [&](double share) {
    return rounded_bytes(
        static_cast<std::size_t>(size_reaching(series.rates, share * full).value()));
  };
  return fmt::format("{}: fixed cost {}; 50% at {} and 90% at {} of {} GB/s", series.name,
                     rounded_seconds(counted / its_rate - counted / full), size_at(0.5),
                     size_at(0.9), in_billions(full));
}

std::string ceiling_finding(const Series& series) {
  return fmt::format("{}: at most {} GB/s and {} GFLOP/s", series.name,
                     in_billions(best_rate(series.rates)),
                     in_billions(best_flop_rate(series.rates)));
}

std::string crossover_finding(const Series& cpu, const Series& gpu) {
  const std::optional<double> intensity = crossover(cpu.rates, gpu.rates);
  std::string where = "up to the last intensity that both ran";
  if (intensity)
    where = *intensity == 0 ? "at every intensity" : "from " + rounded(*intensity) + " FLOP/byte";
  return fmt::format("{} {} {} {}", gpu.name, intensity ? "beats" : "does not beat", cpu.name,
                     where);
}

}  // namespace

std::vector<std::string> findings(Sweep sweep, std::span<const Row> rows) {
  std::vector<std::string> lines;
  if (sweep == Sweep::none) return lines;
  const std::vector<Series> all = series_of(rows);
  for (const Series& series : all) {
    if (sweep == Sweep::intensity) {
      lines.push_back(ceiling_finding(series));
      for (const Series& cpu : all) {
        const Config& config = series.first->config;
        const Config& cpu_config = cpu.first->config;
        if (!config.devices.empty() && cpu_config.devices.empty() &&
            config.type == cpu_config.type) {
          lines.push_back(crossover_finding(cpu, series));
        }
      }
    } else if (series.rates.size() > 1 &&
               series.first->variant->family.place.bound != Bound::host_memory) {
      lines.push_back(size_finding(series));
    }
  }
  return lines;
}

}  // namespace saturate
