#pragma once

#include <string>

#include "common/harness/registry.hpp"

namespace saturate {

/// `on_one_thread` is for a workload that uses no more, whatever the axes say.
[[nodiscard]] Ceiling find_ceiling(const Variant& variant, const Axes& axes, const Machine& machine,
                                   bool on_one_thread = false);

/// All that is known of a row before it runs.
[[nodiscard]] Record blank_record(const Variant& variant, const Axes& axes, const Machine& machine);

/// Names a link of the group's GPUs that is not running at its best; empty if all are, or if the
/// group does not use them. Ask right after its rows, before the links idle.
[[nodiscard]] std::string link_shortfall(const Group& group, const Machine& machine);

}  // namespace saturate
