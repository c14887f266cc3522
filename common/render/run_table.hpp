#pragma once

#include <set>
#include <span>
#include <string>

#include "common/harness/options.hpp"
#include "common/harness/row.hpp"

namespace saturate {

/// The table for people, a group at a time.
class ConsoleTable {
 public:
  explicit ConsoleTable(const Style& style) : style_(style) {}

  /// The lines for the rows of one group, under a heading if more than the threads has changed.
  [[nodiscard]] std::string add(std::span<const Row> group);

  /// What the marks used so far mean.
  [[nodiscard]] std::string footnotes() const;

 private:
  [[nodiscard]] std::string line(const Row& row, double best);
  [[nodiscard]] std::string saturation(const Row& row) const;

  Style style_;
  std::string heading_;
  std::set<std::string> footnotes_;
};

}  // namespace saturate
