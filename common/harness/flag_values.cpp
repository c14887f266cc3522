#include "common/harness/flag_values.hpp"

#include <array>
#include <vector>

#include "common/base/flags.hpp"

namespace saturate {
namespace {

constexpr double max_seconds = 24 * 3600;
constexpr std::int64_t max_iterations = 1'000'000'000'000;

template <class Value, std::size_t Count>
Value choose_by_name(std::string_view text, const std::array<Value, Count>& values) {
  std::vector<std::string_view> names(Count);
  std::ranges::transform(values, names.begin(), [](const Value& value) { return name_of(value); });
  return values.at(choose(text, names));
}

/// Takes a one-letter unit off the end of `text`, if it is there.
bool remove_unit(std::string_view& text, std::string_view unit) {
  text = trimmed(text);
  const bool found = text.size() > 1 && lower_case(text).ends_with(unit) &&
                     to_number<double>(text.substr(0, text.size() - 1));
  if (found) text.remove_suffix(1);
  return found;
}

}  // namespace

ElementType parse_type(std::string_view text) { return choose_by_name(text, element_types); }

SweepKind parse_sweep(std::string_view text) { return choose_by_name(text, sweep_kinds); }

Format parse_format(std::string_view text) {
  return static_cast<Format>(choose(text, {"console", "json", "csv"}));
}

TimeUnit parse_time_unit(std::string_view text) { return choose_by_name(text, time_units); }

std::optional<bool> parse_color(std::string_view text) {
  const std::size_t index =
      choose(text, {"auto", "true", "false", "yes", "no", "on", "off", "1", "0"});
  return index == 0 ? std::nullopt : std::optional(index % 2 == 1);
}

double parse_seconds(std::string_view text) {
  remove_unit(text, "s");
  if (!to_number<double>(text)) throw UsageError("'{}' is not a time in seconds, as in 0.5s", text);
  return parse_number(text, 0.0, max_seconds);
}

void read_min_time(std::string_view text, Timing& timing) {
  timing.iterations.reset();
  if (remove_unit(text, "x")) {
    timing.iterations = parse_number<std::int64_t>(text, 1, max_iterations);
    return;
  }
  timing.min_seconds = parse_seconds(text);
  if (timing.min_seconds == 0) timing.iterations = 1;
}

void read_peak(std::string_view text, StatedPeaks& peaks) {
  const std::size_t colon = text.find(':');
  if (colon == std::string_view::npos) {
    throw UsageError("'{}' does not start with host:, gpu: or link:", text);
  }
  const std::array places{&peaks.host, &peaks.gpu, &peaks.link};
  const std::size_t place = choose(text.substr(0, colon), {"host", "gpu", "link"});
  *places.at(place) = parse_rate(text.substr(colon + 1));
}

void read_context(std::string_view text, std::map<std::string, std::string>& context) {
  const std::size_t equals = text.find('=');
  const std::string_view key = trimmed(text.substr(0, equals));
  if (equals == std::string_view::npos || key.empty()) {
    throw UsageError("'{}' is not of the form key=value", text);
  }
  context[std::string(key)] = trimmed(text.substr(equals + 1));
}

}  // namespace saturate
