#pragma once

#include <string_view>

/// How compare_results makes two builds of saturate take turns. They exchange lines over a socket.
///
///   saturate:         VERSION SIZE
///   compare_results:  NAME
///   saturate:         SECONDS BYTES_PER_SECOND PEAK WAITED, or: error MESSAGE
///
/// SIZE is the --size that it suggests for a comparison. Each NAME asks for one sample of a row,
/// which is set up and checked if it is not the last one. A PEAK of 0 is unknown. WAITED is the
/// share of the time that the row waited for a CPU, if it can tell.
///
/// A build that gives WAITED also takes "check" in place of a name. It checks its last row again,
/// and repeats that word or gives an error.
///
/// saturate ends when the socket closes. Builds that differ in VERSION are run as any other
/// Google Benchmark executable is.
namespace saturate::turn_protocol {

inline constexpr int version = 1;
inline constexpr const char* flag = "--take_turns";  // its value is the socket's descriptor
inline constexpr const char* check = "check";
inline constexpr std::string_view error_lead = "error ";

}  // namespace saturate::turn_protocol
