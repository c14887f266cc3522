#pragma once

#include <string>

#include "common/base/build_info.hpp"
#include "common/machine/machine.hpp"

namespace saturate {

/// The processors, and each peak with its source: what stands above the table.
[[nodiscard]] std::string describe_hardware(const Machine& machine);

/// That, then the limits, the build and the variants that cannot run: the answer to --info.
[[nodiscard]] std::string describe_everything(const Machine& machine, const BuildInfo& build);

}  // namespace saturate
