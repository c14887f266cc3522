#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace saturate {

/// No line that we lay out is longer.
inline constexpr std::size_t line_width = 100;

/// Whether stdout is a terminal and NO_COLOR is not set.
[[nodiscard]] bool stdout_takes_color();

/// Writes results to stdout at once. Throws UsageError if they cannot be written.
void print(std::string_view text);

/// Writes one line of diagnostics to stderr.
void say(std::string_view message);

/// Replaces the progress line on stderr, if that is a terminal. Empty text removes it.
void show_progress(std::string_view text);

/// `lead`, then `text` broken into whole lines that are indented to match.
[[nodiscard]] std::string wrapped(std::string_view lead, const std::string& text);

}  // namespace saturate
