#pragma once

#include <optional>
#include <string>

namespace saturate {

/// A ceiling by specification.
struct Peak {
  std::optional<double> bytes_per_second;
  std::string source;  // where the figure came from, or why there is none
};

}  // namespace saturate
