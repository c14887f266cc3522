#pragma once

#include <map>
#include <string>
#include <vector>

#include "common/render/chart.hpp"
#include "common/render/table.hpp"
#include "tools/report_results/machines.hpp"

namespace saturate::report {

/// Its text is plain, and may be users'.
struct Section {
  std::size_t level;
  std::string heading;
  bool foreign_heading = false;
  std::vector<std::string> facts;
  std::vector<Chart> charts;
  Table table;
  bool foreign_columns = false;
};

/// What a report says, whatever its markup. Sections without content are left out.
using Report = std::vector<Section>;

/// Throws UsageError if a chart cannot be drawn.
[[nodiscard]] Report whole_report(const std::vector<MachineResults>& machines);

/// Each machine's headline table and chart alone. Throws UsageError if none has one.
[[nodiscard]] Report headline_report(const std::vector<MachineResults>& machines);

[[nodiscard]] Report without_empty_sections(Report report);

/// One page that loads nothing and runs nothing.
[[nodiscard]] std::string as_html(const Report& report);

struct Markdown {
  std::string text;
  std::map<std::string, std::string> charts;  // SVG, by the name of its file beside the text
};

/// The names of the charts' files start with `stem`.
[[nodiscard]] Markdown as_markdown(const Report& report, const std::string& stem);

}  // namespace saturate::report
