#pragma once

#include <cstddef>
#include <string>
#include <string_view>

// The ways in which result files fall short of being JSON.
namespace saturate {

/// Old versions of Google Benchmark print `inf` and `nan` as the C library does, and escape no
/// backslash.
[[nodiscard]] std::string mended(std::string_view text);

/// The cause, with the line and its text, for text whose parser stopped at `offset`.
[[nodiscard]] std::string why_not_json(std::string_view text, std::size_t offset,
                                       std::string_view complaint);

}  // namespace saturate
