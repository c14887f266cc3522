#include <fmt/ranges.h>

#include "common/base/lists.hpp"
#include "tools/compare_results/output.hpp"

namespace saturate::compare {
namespace {

constexpr const char* advice =
    "The slowdown may have crept in by small steps. Try a lower --threshold, a larger --budget, or "
    "a quieter machine.";

std::string change_in(const std::optional<Match>& row) {
  if (row && row->change) return signed_percent(change_of(row->change->value));
  return row ? std::string(name_of(row->verdict)) : "";
}

Json change_as_json(const std::optional<Match>& row) {
  return row && row->change ? change_of(row->change->value) : Json();
}

std::string_view verdict_of(const Culprit& culprit) {
  return name_of(culprit.is_confirmed() ? culprit.own->verdict : Verdict::unconfirmed);
}

std::string commits_of(const Culprit& culprit) {
  return fmt::to_string(fmt::join(mapped(culprit.commits, &Commit::short_hash), " or "));
}

Table table_of(const Bisection& bisection) {
  using enum Column::Kind;
  Table table{{{"benchmark", foreign},
               {"in all", figure},
               {"commit", words},
               {"by it", figure},
               {"verdict", words},
               {"subject", foreign}}};
  for (const Culprit& culprit : bisection.culprits) {
    table.rows.push_back({culprit.whole.name(), change_in(culprit.whole), commits_of(culprit),
                          change_in(culprit.own), std::string(verdict_of(culprit)),
                          culprit.commits.size() == 1 ? culprit.commits[0].subject : ""});
  }
  return table;
}

std::string summary_of(const Bisection& bisection) {
  std::vector<std::string> parts;
  for (const auto& alike :
       grouped(filtered(bisection.culprits, &Culprit::is_confirmed), commits_of)) {
    parts.push_back(
        fmt::format("{} made {} worse", commits_of(alike[0]), counted(alike.size(), "row")));
  }
  return parts.empty() ? "no commit is shown to be the cause"
                       : fmt::to_string(fmt::join(parts, "; "));
}

}  // namespace

void write(Document& document, const Bisection& bisection, const Metric& metric) {
  const Comparison& whole = bisection.whole;
  if (bisection.culprits.empty()) return write(document, whole, metric);
  document.heading(fmt::format("{} to {}, by bisection, threshold {}", whole.old_name,
                               whole.new_name, exact_percent(whole.threshold)));
  document.table(table_of(bisection));
  document.list(mapped(bisection.skipped, [&](auto& text) { return document.quoted(text); }));
  conclude(document, bisection.conclusion(), summary_of(bisection), advice);
}

Json as_json(const Bisection& bisection, const Metric& metric) {
  Json json = as_json(bisection.conclusion(), bisection.whole.threshold,
                      bisection.culprits.empty() ? bisection.whole.advice : advice);
  json.set("comparison", as_json(bisection.whole, metric));
  json.set("skipped", bisection.skipped);
  json.set("benchmarks", mapped(bisection.culprits, [](const Culprit& culprit) {
             return Json{{"name", culprit.whole.name()},
                         {"verdict", verdict_of(culprit)},
                         {"commits", mapped(culprit.commits, &Commit::hash)},
                         {"time_change", change_as_json(culprit.own)},
                         {"whole_time_change", change_as_json(culprit.whole)}};
           }));
  return json;
}

}  // namespace saturate::compare
