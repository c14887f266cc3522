#include "common/analysis/findings/series.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "common/base/units.hpp"

namespace saturate {
namespace {

std::string series_name(const Variant& variant, const Config& config, bool by_size) {
  std::string name = variant.name();
  if (config.type) name += fmt::format(" of {}", name_of(*config.type));
  if (by_size) name += ", " + exact_bytes(config.size);
  if (config.threads) name += fmt::format(", threads:{}", *config.threads);
  if (config.cpu_node) name += fmt::format(", from node {}", *config.cpu_node);
  if (!config.devices.empty()) name += fmt::format(", GPU {}", fmt::join(config.devices, ","));
  return name;
}

}  // namespace

Curve RowSeries::rates(double (*axis)(const Config&)) const {
  Curve curve;
  for (const Row* row : rows) {
    double& rate = curve[axis(row->config)];
    rate = std::max(rate, rate_of(*row));
  }
  return curve;
}

std::vector<RowSeries> row_series(std::span<const Row> rows, bool by_size,
                                  void (*forget)(Config&)) {
  std::vector<RowSeries> all;
  std::map<std::string, std::size_t> indices;
  for (const Row& row : rows) {
    if (row.error) continue;
    Config config = row.config;
    forget(config);
    const auto [index, is_new] =
        indices.emplace(series_name(*row.variant, config, by_size), all.size());
    if (is_new) all.push_back({index->first});
    all[index->second].rows.push_back(&row);
  }
  return all;
}

}  // namespace saturate
