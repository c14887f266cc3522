#pragma once

namespace saturate {

/// Raised when a field of the result file goes or changes its meaning.
inline constexpr int format_version = 1;

}  // namespace saturate
