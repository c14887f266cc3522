#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "common/base/units.hpp"
#include "common/harness/registry.hpp"

namespace saturate {

/// The rows of one family at one Config. They share a Stage, and are comparable.
struct Group {
  Family family;
  Config config;
  std::vector<const Variant*> variants;

  /// The bytes of all its buffers.
  [[nodiscard]] std::size_t working_set() const {
    return config.size * static_cast<std::size_t>(family.buffers) * copies_at_once(family, config);
  }

  /// The bytes that one call counts.
  [[nodiscard]] std::size_t bytes() const {
    return family.single_loads ? cache_line : working_set();
  }
};

/// "reduce/cpu/avx2/f32/1GiB/threads:16/real_time"
[[nodiscard]] std::string row_name(const Variant& variant, const Config& config);

}  // namespace saturate
