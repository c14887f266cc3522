#pragma once

#include <algorithm>
#include <string_view>

#include "common/harness/registry.hpp"

namespace saturate::test {

/// Null if this build lacks it.
[[nodiscard]] inline const Variant* variant_named(std::string_view name) {
  const auto found = std::ranges::find(registry(), name, &Variant::title);
  return found == registry().end() ? nullptr : &*found;
}

}  // namespace saturate::test
