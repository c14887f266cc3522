#include "tools/report_results/report.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <functional>

#include "common/base/text.hpp"
#include "common/render/document.hpp"

namespace saturate::report {
namespace {

constexpr const char* head = R"(<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Memory bandwidth</title>
<style>
body { font: 16px/1.45 system-ui, sans-serif; color: #1A1A1A; background: white;
       max-width: 84rem; margin: 0 auto; padding: 0 0.75rem 2rem; overflow-wrap: anywhere; }
h2 { border-top: 2px solid #0072B2; padding-top: 0.6rem; margin-top: 2.5rem; }
ul { padding-left: 1.2rem; }
.charts { display: grid; gap: 1rem; align-items: start;
          grid-template-columns: repeat(auto-fill, minmax(min(24rem, 100%), 1fr)); }
figure { margin: 0; max-width: 34rem; }
svg { display: block; width: 100%; height: auto; }
.table { overflow-x: auto; }
table { border-collapse: collapse; font-size: 0.875rem; }
th, td { text-align: left; padding: 0.25rem 0.5rem; border-bottom: 1px solid #E4E4E4; }
td:first-child { min-width: 4rem; }
.figure { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums; }
</style>
</head>
<body>
<h1>Memory bandwidth</h1>
)";

std::string write(const Report& report, Document document,
                  const std::function<std::string(const std::vector<Chart>&)>& show) {
  for (Section section : report) {
    document.heading(section.foreign_heading ? document.quoted(section.heading) : section.heading,
                     section.level);
    for (std::string& fact : section.facts) fact = document.quoted(fact);
    document.list(section.facts);
    if (!section.charts.empty()) document.block(show(section.charts));
    for (Column& column : section.table.columns) {
      if (section.foreign_columns) column.heading = document.quoted(column.heading);
    }
    document.table(section.table);
  }
  return document.text();
}

/// "reduce-cpu-1gib"
std::string slug_of(std::string title) {
  constexpr std::size_t longest = 80;
  std::ranges::replace_if(
      title, [](unsigned char c) { return std::isalnum(c) == 0; }, ' ');
  return lower_case(fmt::to_string(fmt::join(split(title, ' '), "-"))).substr(0, longest);
}

}  // namespace

std::string as_html(const Report& report) {
  const auto show = [](const std::vector<Chart>& charts) {
    std::string html = "<div class=\"charts\">\n";
    for (const auto& [title, svg] : charts) {
      html += fmt::format("<figure aria-label=\"{}\">{}</figure>\n", xml_text(title), svg);
    }
    return html + "</div>\n";
  };
  return head + write(report, Document(Markup::html), show) + "</body>\n</html>\n";
}

Markdown as_markdown(const Report& report, const std::string& stem) {
  Markdown markdown;
  std::map<std::string, int> uses;
  const auto show = [&](const std::vector<Chart>& charts) {
    std::string links;
    for (const auto& [title, svg] : charts) {
      const std::string slug = slug_of(fmt::format("{} {}", stem, title));
      const int use = ++uses[slug];
      const std::string file = use == 1 ? slug + ".svg" : fmt::format("{}_{}.svg", slug, use);
      markdown.charts[file] = svg;
      links += fmt::format("![{}]({})\n", replaced(slug_of(title), "-", " "), file);
    }
    return links;
  };
  markdown.text = write(report, Document(Markup::markdown), show);
  return markdown;
}

}  // namespace saturate::report
