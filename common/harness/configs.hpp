#pragma once

#include <functional>

#include "common/harness/options.hpp"
#include "common/harness/sizes.hpp"

namespace saturate {

/// Calls `visit` with each Config that `selection` gives a family, in the order to run them.
/// One may come twice.
void for_each_config(const Family& family, const Selection& selection, const Machine& machine,
                     const Room& room, const std::function<void(const Config&)>& visit);

}  // namespace saturate
