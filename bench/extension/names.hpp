#pragma once

#include <set>
#include <string>
#include <string_view>

namespace saturate::extension {

/// A copy that lasts as long as the registry, which only refers to names.
[[nodiscard]] inline std::string_view kept(std::string_view name) {
  static std::set<std::string> names;
  return *names.emplace(name).first;
}

}  // namespace saturate::extension
