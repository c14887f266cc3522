#pragma once

#include <string_view>

/// How compare_results makes two builds of saturate take turns. They exchange lines over a socket.
///
///   saturate, at its start:  VERSION SIZE   the --size that it suggests for a comparison
///   compare_results:         NAME           a row, which is set up and checked if it is not the
///   last saturate:                SECONDS BYTES_PER_SECOND PEAK   of one sample; a PEAK of 0 is
///   unknown
///                            or: error MESSAGE
///
/// saturate ends when the socket closes. Builds that differ in VERSION are run as any other
/// Google Benchmark executable is.
namespace saturate::turn_protocol {

inline constexpr int version = 1;
inline constexpr const char* flag = "--take_turns";  // its value is the socket's descriptor
inline constexpr std::string_view error_lead = "error ";

}  // namespace saturate::turn_protocol
