#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "common/base/filter.hpp"
#include "common/harness/group.hpp"
#include "common/harness/row.hpp"

namespace saturate {

struct Verdict {
  std::string requirement;
  std::string row;
  std::string measured;
  bool met;
};

/// A --require: the least saturation or rate of every row that a filter matches.
class Requirement {
 public:
  /// "REGEX>=80%" or "REGEX>=105Gbit/s". Throws UsageError.
  explicit Requirement(const std::string& text);

  /// Throws UsageError if no row of the plan matches, or one could not be judged.
  void check_against(std::span<const Group> plan, const Machine& machine) const;

  /// A verdict for each row that matches. On a duplex row, a rate applies to the slower direction.
  [[nodiscard]] std::vector<Verdict> judge(std::span<const Row> rows) const;

 private:
  [[nodiscard]] Verdict judge(const Row& row, const std::string& name) const;

  std::string text_;
  std::shared_ptr<const Filter> filter_;
  bool by_saturation_;
  double least_;  // percent, or bytes per second
};

}  // namespace saturate
