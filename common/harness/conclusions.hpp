#pragma once

#include <json/value.h>

#include <string>
#include <vector>

#include "common/harness/requirement.hpp"

namespace saturate {

/// What follows from the rows of a run together.
struct Conclusions {
  std::vector<std::string> findings;
  std::vector<Verdict> verdicts;
  bool interrupted = false;

  /// The lines under the table.
  [[nodiscard]] std::string text() const;

  void add_to(Json::Value& context) const;
};

}  // namespace saturate
