#pragma once

#include <span>

#include "common/base/channel.hpp"
#include "common/harness/options.hpp"
#include "common/harness/registry.hpp"

namespace saturate {

/// saturate's side of the turn protocol: it times one sample of a planned row for each request.
void take_turns(const Channel& channel, std::span<const Group> plan, const Machine& machine,
                const Timing& timing);

}  // namespace saturate
