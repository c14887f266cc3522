#include <fmt/ranges.h>

#include <algorithm>

#include "common/analysis/findings/findings.hpp"
#include "common/analysis/line.hpp"
#include "common/base/units.hpp"

namespace saturate {
namespace {

std::size_t size_at(const Record* record) { return record->axes().size(); }

/// What the smallest call takes beyond its bytes at the best rate, in seconds.
double fixed_cost(const Line& line) {
  const Record* const smallest = std::ranges::min(line.records, {}, size_at);
  return smallest->seconds * (1 - rate_of(smallest) / best_rate(line.rates("size")));
}

std::string fixed_cost_finding(const Line& line) {
  const Curve rates = line.rates("size");
  const double full = best_rate(rates);
  const auto reaching = [&](double share) {
    return rounded_bytes(static_cast<std::size_t>(size_reaching(rates, share * full).value()));
  };
  return fmt::format("{}: fixed cost {}; 50% at {} and 90% at {} of {} GB/s", line.name,
                     rounded_seconds(fixed_cost(line)), reaching(0.5), reaching(0.9),
                     in_billions(full));
}

/// A launch lasts as long as a pass over a GPU's whole cache, which would make that look slower
/// than its memory. Empty where too little of the call is left to tell.
std::string rate_without_fixed_cost(const Line& line, const Record* record) {
  const double working = record->seconds - fixed_cost(line);
  if (working < record->seconds / 5) return "";
  return fmt::format(" ({} without the fixed cost)",
                     in_billions(rate_of(record) * record->seconds / working));
}

/// The record that stands for a level, among those in it by rising size. In the first level only a
/// call's own cost holds the rate down, so it is the best. Later ones begin with help from the
/// level before and end with misses, so it is the middle one. Memory is purest at the largest size.
const Record* plateau_of(std::span<const Record*> records, bool first_level) {
  if (records.back()->ceiling.cache.empty()) return records.back();
  std::ranges::sort(records, {}, rate_of);
  return records[first_level ? records.size() - 1 : records.size() / 2];
}

std::string plateau_finding(Line line) {
  const bool on_gpu = line.row().bound == Bound::gpu_memory;
  std::ranges::sort(line.records, {}, size_at);
  std::vector<std::string> levels;
  for (auto begin = line.records.begin(), end = begin; begin != line.records.end(); begin = end) {
    const std::string& cache = (*begin)->ceiling.cache;
    end = std::find_if(begin, line.records.end(),
                       [&](auto* record) { return record->ceiling.cache != cache; });
    const Record* const record = plateau_of({begin, end}, levels.empty());
    const char* const memory = on_gpu ? "GPU memory" : "DRAM";
    levels.push_back(fmt::format("{} {}{}", cache.empty() ? memory : cache, record->speed(),
                                 record->ceiling.partly_cached ? " (partly cached)" : ""));
    if (on_gpu && !cache.empty()) levels.back() += rate_without_fixed_cost(line, record);
  }
  return fmt::format("{}: {}", line.name, fmt::join(levels, ", "));
}

}  // namespace

Findings size_findings(std::span<const Record> records) {
  Findings findings;
  for (const Line& line : lines_along(records, {"size", "passes"})) {
    if (line.records.size() == 1) continue;
    const Bound bound = line.row().bound;
    if (bound == Bound::host_memory || bound == Bound::gpu_memory)
      findings.push_back(plateau_finding(line));
    if (bound != Bound::host_memory) findings.push_back(fixed_cost_finding(line));
  }
  return findings;
}

}  // namespace saturate
