#pragma once

#include <json/value.h>

#include <span>
#include <string>

#include "common/harness/conclusions.hpp"
#include "common/harness/options.hpp"
#include "common/harness/row.hpp"
#include "common/render/run_table.hpp"

namespace saturate {

/// The text for one destination, in three parts, so that a table can appear as it is measured.
class Report {
 public:
  explicit Report(const Style& style) : style_(style), table_(style) {}

  [[nodiscard]] std::string begin(const Machine& machine) const;
  [[nodiscard]] std::string add(std::span<const Row> group);
  [[nodiscard]] std::string end(std::span<const Row> rows, Json::Value context,
                                const Conclusions& conclusions) const;

 private:
  Style style_;
  ConsoleTable table_;
};

}  // namespace saturate
