#pragma once

#include <map>
#include <string>

#include "tools/report_results/report.hpp"

namespace saturate::report {

/// One page that loads nothing and runs nothing.
[[nodiscard]] std::string as_html(const Report& report);

struct Markdown {
  std::string text;
  std::map<std::string, std::string> charts;  // SVG, by the name of its file beside the text
};

/// The names of the charts' files start with `stem`.
[[nodiscard]] Markdown as_markdown(const Report& report, const std::string& stem);

}  // namespace saturate::report
