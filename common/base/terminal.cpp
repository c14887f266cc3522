#include "common/base/terminal.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <iostream>
#include <sstream>

#include "common/base/error.hpp"
#include "common/base/interrupt.hpp"
#include "common/base/text.hpp"

namespace saturate {
namespace {

bool is_terminal(int descriptor) {
  return isatty(descriptor) != 0 && environment("TERM") != "dumb";
}

}  // namespace

bool stdout_takes_color() { return is_terminal(STDOUT_FILENO) && environment("NO_COLOR").empty(); }

void print(std::string_view text) {
  const bool written =
      std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0;
  // A closed pipe or terminal has already asked for a stop.
  if (!written && !interrupted()) {
    throw UsageError("cannot write to stdout: {}", std::strerror(errno));
  }
}

void say(std::string_view message) {
  std::cerr << fmt::format("{}: {}\n", program_invocation_short_name, message);
}

void show_progress(std::string_view text) {
  // Wrapping is off meanwhile, or a narrow window would keep a part of every line.
  if (is_terminal(STDERR_FILENO)) std::cerr << fmt::format("\r\033[K\033[?7l{}\033[?7h", text);
}

std::string wrapped(std::string_view lead, const std::string& text) {
  std::string lines;
  std::string line(lead);
  std::istringstream words(text);
  for (std::string word; words >> word; line += word) {
    if (line.size() == lead.size()) continue;
    if (line.size() + 1 + word.size() <= line_width) {
      line += ' ';
    } else {
      lines += line + '\n';
      line.assign(lead.size(), ' ');
    }
  }
  return lines + line + '\n';
}

}  // namespace saturate
