#include "tools/report_results/row_name.hpp"

#include <algorithm>
#include <span>

#include "common/base/error.hpp"
#include "common/base/text.hpp"
#include "common/base/units.hpp"

namespace saturate::report {
namespace {

std::optional<std::size_t> size_in(std::string_view part) {
  try {
    return part.ends_with('B') ? std::optional(parse_size(part)) : std::nullopt;
  } catch (const UsageError&) {
    return std::nullopt;
  }
}

}  // namespace

RowName::RowName(std::string_view name) : family("benchmarks"), variant(name) {
  const std::vector<std::string_view> parts = split(name, '/');
  if (parts.size() < 5 || parts.back() != "real_time") return;
  for (const std::string_view part : std::span(parts).subspan(3, parts.size() - 4)) {
    if (const auto bytes = size_in(part); bytes && !size) {
      size = bytes;
    } else if (!part.starts_with("passes:")) {  // which is how it is timed, not what
      parameters.emplace_back(part);
    }
  }
  if (!size) {
    parameters.clear();
    return;
  }
  family = fmt::format("{}/{}", parts[0], parts[1]);
  variant = parts[2];
}

std::string RowName::label(std::initializer_list<std::string_view> without) const {
  std::string text = variant;
  for (const std::string_view parameter : parameters) {
    if (std::ranges::find(without, parameter.substr(0, parameter.find(':'))) != without.end())
      continue;
    text.append(" ").append(parameter);
  }
  return text;
}

}  // namespace saturate::report
