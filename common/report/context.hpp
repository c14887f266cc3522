#pragma once

#include <json/value.h>

#include <map>
#include <string>

#include "common/machine/machine.hpp"

namespace saturate {

/// The "context" of a result file: that of Google Benchmark's `library_report`, then the build,
/// the hardware and the peaks, then the user's entries. Throws UsageError if those clash with ours.
[[nodiscard]] Json::Value make_context(const std::string& library_report, const Machine& machine,
                                       const std::map<std::string, std::string>& user_entries);

}  // namespace saturate
