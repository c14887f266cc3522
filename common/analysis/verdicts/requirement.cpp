#include "common/analysis/verdicts/requirement.hpp"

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

void Requirement::check_against(std::span<const Record> planned) const {
  bool matched = false;
  for (const Record& record : planned) {
    if (!filter_->matches(record.name())) continue;
    matched = true;
    if (!by_saturation_ || record.ceiling.peak) continue;
    throw UsageError("--require: {} has no saturation, because {}", record.name(),
                     record.ceiling.cache.empty()
                         ? "its peak is unknown; state it with --peak, or require a rate"
                         : fmt::format("it fits in {}; require a rate", record.ceiling.cache));
  }
  if (!matched) throw UsageError("--require: '{}' matches no row of this run", text_);
}

std::vector<Judgement> Requirement::judge(std::span<const Record> records) const {
  std::vector<Judgement> judgements;
  for (const Record& record : records) {
    if (filter_->matches(record.name())) judgements.push_back(judge(record));
  }
  return judgements;
}

Judgement Requirement::judge(const Record& record) const {
  if (record.error) return {text_, record.name(), "an error", false};
  if (by_saturation_) {
    const double saturation = record.saturation().value();
    return {text_, record.name(), fmt::format("{:.2f}%", saturation), saturation >= least_};
  }
  const Counts rates = record.counters();
  const bool duplex = rates.contains(h2d_rate) && rates.contains(d2h_rate);
  const double rate =
      duplex ? std::min(rates.at(h2d_rate), rates.at(d2h_rate)) : record.bytes_per_second.value();
  return {text_, record.name(),
          fmt::format("{} GB/s ({} Gbit/s){}", in_billions(rate), in_billions(8 * rate),
                      duplex ? " in the slower direction" : ""),
          rate >= least_};
}

}  // namespace saturate
