#pragma once

#include <json/value.h>

#include <cstddef>
#include <optional>
#include <string>

#include "common/base/error.hpp"
#include "common/render/document.hpp"

namespace saturate::compare {

inline constexpr const char* no_usable_time = "it has no usable time";

/// What a comparison, a history or a fleet comes to. Each of its rows is added to it once.
class Conclusion {
 public:
  /// The row was looked at, and could hide a slowdown of up to this share of its time.
  void add_cleared(const std::string& name, double hidden, double threshold);
  /// The row looks slower and is neither proved nor cleared, or it cannot be judged.
  void add_doubtful() { ++doubtful_; }
  void add_worse() { ++worse_; }

  /// No row has another to be held against, so only failures were to be found.
  void expect_no_comparison() { any_judged_ = true; }

  [[nodiscard]] ExitStatus status() const;
  [[nodiscard]] std::size_t worse() const { return worse_; }

  /// Ends a document with the outcome and `summary`. Before them, a pass says what could hide, and
  /// an inconclusive one gives `advice`.
  void end(Document& document, const std::string& summary, const std::string& advice) const;
  void add_to(Json::Value& json, const std::string& advice) const;

 private:
  std::size_t worse_ = 0;
  std::size_t doubtful_ = 0;
  bool any_judged_ = false;
  std::optional<double> most_hidden_;
  std::string hiding_row_;
};

}  // namespace saturate::compare
