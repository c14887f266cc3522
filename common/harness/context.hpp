#pragma once

#include <json/value.h>

#include "common/base/build_info.hpp"
#include "common/harness/runner.hpp"

namespace saturate {

/// Google Benchmark's context with ours and the user's added. Throws UsageError if the user's
/// would replace a fact.
[[nodiscard]] Json::Value make_context(const Runner& runner, const Machine& machine,
                                       const Options& options, const BuildInfo& build);

}  // namespace saturate
