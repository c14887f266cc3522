#include "tools/results/result.hpp"

#include <fmt/format.h>

namespace saturate {

std::optional<double> Result::saturation() const {
  if (!bytes_per_second || !peak_bytes_per_second) return std::nullopt;
  return 100 * *bytes_per_second / *peak_bytes_per_second;
}

Result Result::at(double other_seconds) const {
  Result result = *this;
  result.seconds = other_seconds;
  if (bytes_per_second) result.bytes_per_second = *bytes_per_second * (seconds / other_seconds);
  return result;
}

std::string_view parameter(std::string_view name, std::string_view key) {
  const std::size_t at = name.find(fmt::format("/{}:", key));
  if (at == std::string_view::npos) return {};
  name.remove_prefix(at + key.size() + 2);
  return name.substr(0, name.find('/'));
}

}  // namespace saturate
