#pragma once

#include <map>
#include <string>
#include <string_view>

#include "common/harness/options.hpp"

// Each of these reads one value of a flag, in any letter case, or throws UsageError.
namespace saturate {

[[nodiscard]] ElementType parse_type(std::string_view text);
[[nodiscard]] SweepKind parse_sweep(std::string_view text);
[[nodiscard]] Format parse_format(std::string_view text);
[[nodiscard]] TimeUnit parse_time_unit(std::string_view text);

/// "true", "false" and their usual synonyms; nothing for "auto".
[[nodiscard]] std::optional<bool> parse_color(std::string_view text);

/// "0.5" or "0.5s"
[[nodiscard]] double parse_seconds(std::string_view text);

/// Seconds, or iterations as in "10x". Google Benchmark's versions each take only some of these.
void read_min_time(std::string_view text, Timing& timing);

/// "host:204.8GB/s"
void read_peak(std::string_view text, StatedPeaks& peaks);

/// "key=value"
void read_context(std::string_view text, std::map<std::string, std::string>& context);

}  // namespace saturate
