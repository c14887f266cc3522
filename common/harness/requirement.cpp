#include "common/harness/requirement.hpp"

#include <algorithm>

#include "common/base/flags.hpp"
#include "common/base/units.hpp"

namespace saturate {

Requirement::Requirement(const std::string& text) : text_(trimmed(text)) {
  const std::size_t sign = text_.rfind(">=");
  if (sign == std::string::npos) {
    throw UsageError(
        "'{}' is not of the form 'REGEX>=80%' or 'REGEX>=105Gbit/s'; the shell needs the quotes",
        text_);
  }
  filter_ = std::make_shared<Filter>(std::string(trimmed(text_.substr(0, sign))));
  const std::string_view least = std::string_view(text_).substr(sign + 2);
  by_saturation_ = least.ends_with('%');
  least_ = by_saturation_ ? parse_number(least.substr(0, least.size() - 1), 0.0, 1000.0)
                          : parse_rate(least);
}

void Requirement::check_against(std::span<const Group> plan, const Machine& machine) const {
  bool matched = false;
  for (const Group& group : plan) {
    for (const Variant* variant : group.variants) {
      const std::string name = row_name(*variant, group.config);
      if (!filter_->matches(name)) continue;
      matched = true;
      const Ceiling ceiling = find_ceiling(group, variant->about, machine);
      if (!by_saturation_ || ceiling.peak) continue;
      throw UsageError("--require: {} has no saturation, because {}", name,
                       ceiling.cache.empty()
                           ? "its peak is unknown; state it with --peak, or require a rate"
                           : fmt::format("it fits in {}; require a rate", ceiling.cache));
    }
  }
  if (!matched) throw UsageError("--require: '{}' matches no row of this run", text_);
}

std::vector<Verdict> Requirement::judge(std::span<const Row> rows) const {
  std::vector<Verdict> verdicts;
  for (const Row& row : rows) {
    const std::string name = row_name(*row.variant, row.config);
    if (filter_->matches(name)) verdicts.push_back(judge(row, name));
  }
  return verdicts;
}

Verdict Requirement::judge(const Row& row, const std::string& name) const {
  if (row.error) return {text_, name, "an error", false};
  const Sample& sample = row.typical();
  if (by_saturation_) {
    const double saturation = row.ceiling.saturation(sample.bytes_per_second).value();
    return {text_, name, fmt::format("{:.2f}%", saturation), saturation >= least_};
  }
  const bool duplex = sample.counters.contains(h2d_rate) && sample.counters.contains(d2h_rate);
  const double rate = duplex ? std::min(sample.counters.at(h2d_rate), sample.counters.at(d2h_rate))
                             : sample.bytes_per_second;
  return {text_, name,
          fmt::format("{} GB/s ({} Gbit/s){}", in_billions(rate), in_billions(8 * rate),
                      duplex ? " in the slower direction" : ""),
          rate >= least_};
}

}  // namespace saturate
