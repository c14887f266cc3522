#pragma once

#include <stdexcept>
#include <utility>

#include <fmt/format.h>

namespace saturate {

enum ExitStatus : int { exit_ok = 0, exit_failed = 1, exit_usage = 2, exit_inconclusive = 3 };

/// Bad usage or unusable input. Programs print the message and exit with `exit_usage`.
class UsageError : public std::runtime_error {
 public:
  template <class... Args>
  explicit UsageError(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

}  // namespace saturate
