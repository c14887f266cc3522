#pragma once

#include <string>

#include "common/base/build_info.hpp"
#include "common/harness/runner.hpp"

namespace saturate {

/// Google Benchmark's context with ours and the user's added. Throws UsageError if the user's
/// would replace a fact.
[[nodiscard]] Json make_context(const Runner& runner, const Machine& machine,
                                const Options& options, const BuildInfo& build);

/// The answer to --info: the machine, its limits, the build and the variants that cannot run.
[[nodiscard]] std::string describe_everything(const Machine& machine, const BuildInfo& build);

}  // namespace saturate
