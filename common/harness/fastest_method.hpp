#pragma once

#include <string_view>
#include <vector>

#include "common/harness/registry.hpp"

namespace saturate {

/// A CPU variant that has several methods to do its work, each given as a variant of one family.
///
/// Which is fastest in and near the caches differs by processor, and by what other guests leave of
/// the last cache, so there a short trial decides: on all threads and, for small data, on one. A
/// method must win clearly to displace an earlier one. Far past the caches the method named `far`
/// is taken untried, so that default runs and comparisons always time the same code.
[[nodiscard]] Variant fastest_method(const Variant& variant, std::string_view far,
                                     const std::vector<Variant>& methods);

}  // namespace saturate
