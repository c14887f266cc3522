#include "common/analysis/offload/measured.hpp"

#include <algorithm>
#include <initializer_list>
#include <iterator>
#include <map>
#include <string>
#include <vector>

#include "common/analysis/curve.hpp"
#include "common/analysis/statistics/estimate.hpp"
#include "common/base/error.hpp"
#include "common/base/text.hpp"
#include "common/base/units.hpp"

namespace saturate::advisor {
namespace {

constexpr double latency_bound_bytes = 64 * KiB;

/// The undisturbed rows with a rate that used no GPU, or the chosen one alone. Of a row that
/// several files have, the median.
class Rows {
 public:
  Rows(std::span<const Record> results, std::optional<int> device) {
    std::optional<int> first;
    bool found = false;
    for (const Record& result : results) {
      if (const auto index = to_number<int>(parameter(result.name, "device"))) {
        first = std::min(first.value_or(*index), *index);
        found |= index == device;
      }
    }
    if (device && !found) throw UsageError("--device: the results have no rows of GPU {}", *device);
    std::map<std::string_view, std::vector<const Record*>> by_name;
    for (const Record& result : results) {
      const std::string_view devices = parameter(result.name, "device");
      const bool chosen =
          devices.empty() || (first && to_number<int>(devices) == device.value_or(*first));
      if (chosen && result.bytes_per_second && !result.disturbed)
        by_name[result.name].push_back(&result);
    }
    for (const auto& [name, same] : by_name)
      rows_.push_back(*low_median(same, &Record::bytes_per_second));
  }

  [[nodiscard]] std::vector<Record> under(std::string_view prefix) const {
    std::vector<Record> rows;
    std::ranges::copy_if(rows_, std::back_inserter(rows),
                         [&](const Record& row) { return row.name.starts_with(prefix); });
    return rows;
  }

  /// Of the rows that ran from memory alone.
  [[nodiscard]] std::optional<double> best(
      std::initializer_list<std::string_view> prefixes,
      std::optional<double> Record::*figure = &Record::bytes_per_second) const {
    std::optional<double> best;
    for (const std::string_view prefix : prefixes) {
      for (const Record& row : under(prefix)) {
        if (row.is_from_memory()) best = std::max(best, row.*figure);
      }
    }
    return best;
  }

  [[nodiscard]] Curve sweep(std::string_view place, ElementType type) const {
    Curve curve;
    for (const Record& row : under(fmt::format("intensity/{}/fma/{}/", place, name_of(type)))) {
      const int intensity = to_number<int>(parameter(row.name, "flop_per_byte")).value_or(0);
      if (intensity > 0) curve[intensity] = std::max(curve[intensity], *row.bytes_per_second);
    }
    return curve;
  }

 private:
  std::vector<Record> rows_;
};

/// Known only if the sweep went far enough for the arithmetic to slow the data down.
std::optional<double> flop_ceiling(const Curve& curve) {
  if (curve.empty() || curve.rbegin()->second > 0.7 * best_rate(curve)) return std::nullopt;
  return best_flop_rate(curve);
}

std::optional<double> latency_of(const Rows& rows) {
  std::optional<double> least;
  for (const Record& row : rows.under("memcpy/h2d/pinned/")) {
    if (row.seconds * *row.bytes_per_second > 1.1 * latency_bound_bytes) continue;
    least = std::min(least.value_or(row.seconds), row.seconds);
  }
  return least;
}

}  // namespace

Measured find_measured(std::span<const Record> results, std::optional<int> device,
                       std::optional<ElementType> type) {
  const Rows rows(results, device);
  const auto swept = [&](ElementType candidate) {
    return !rows.sweep("cpu", candidate).empty() || !rows.sweep("link", candidate).empty();
  };
  if (!type)
    type =
        swept(ElementType::f64) && !swept(ElementType::f32) ? ElementType::f64 : ElementType::f32;
  const Curve cpu = rows.sweep("cpu", *type);
  const Curve gpu = rows.sweep("link", *type);
  const auto memory = rows.best({"intensity/cpu/", "reduce/cpu/", "offload/host/cpu/"});
  const auto alone = rows.best({"offload/host/cpu/"});
  const auto together = rows.best({"offload/host/cpu_and_gpu/"});
  const auto dram_spec =
      rows.best({"intensity/cpu/", "reduce/cpu/"}, &Record::peak_bytes_per_second);
  const auto link =
      rows.best({"intensity/link/", "memcpy/h2d/pinned/", "offload/host/overlapped/"});

  return {.hardware = {.link = link,
                       .gpu = flop_ceiling(gpu),
                       .cpu = flop_ceiling(cpu),
                       .memory = memory,
                       .dram = together || dram_spec
                                   ? std::max({together ? together : dram_spec, memory, link})
                                   : std::nullopt,
                       .gpu_memory = rows.best({"reduce/gpu/"}),
                       .latency = latency_of(rows)},
          .type = *type,
          .has_sweep = !cpu.empty() && !gpu.empty(),
          .crossover = crossover(cpu, gpu),
          .sum_gain = alone && together ? std::optional(*together / *alone) : std::nullopt};
}

}  // namespace saturate::advisor
