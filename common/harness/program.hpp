#pragma once

#include "common/base/build_info.hpp"

namespace saturate {

/// The whole program, on the variants that are linked in. Gives its exit status.
int run_benchmarks(int argc, char** argv, const BuildInfo& build);

}  // namespace saturate
