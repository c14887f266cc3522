#pragma once

#include <string>
#include <vector>

#include "tools/system/process.hpp"

namespace saturate::compare {

/// A Google Benchmark executable, and the arguments that it gets every time.
struct Invocation {
  std::string name;  // as the user knows it
  std::vector<std::string> words;
  Seconds timeout;

  [[nodiscard]] Command with(const std::vector<std::string>& more) const;

  /// Throws UsageError if it cannot list them.
  [[nodiscard]] std::vector<std::string> row_names() const;
};

}  // namespace saturate::compare
