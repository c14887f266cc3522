#include <fmt/ranges.h>

#include <algorithm>

#include "common/base/lists.hpp"
#include "tools/compare_results/output.hpp"

namespace saturate::compare {
namespace {

std::string interval_as_text(const std::optional<Interval>& interval) {
  if (!interval) return "";
  return signed_percent(change_of(interval->low)) + " to " +
         signed_percent(change_of(interval->high));
}

/// What to do about the rows in doubt, or about there being none to judge.
std::string advice_for(const Comparison& comparison) {
  const auto any = [&](auto is_such) { return std::ranges::any_of(comparison.rows, is_such); };
  const auto has_no_time = [](const Match& row) {
    return row.note == no_usable_time || row.verdict == Verdict::failed;
  };
  const auto is_disturbed = [](const Match& row) {
    return row.doubtful && (row.before->disturbed() || row.after->disturbed());
  };
  if (any(is_disturbed)) return "Run the disturbed rows again on a machine that is otherwise idle.";
  if (any(has_no_time) && !any([](const Match& row) { return row.doubtful && row.change; })) {
    return "Mend the rows that fail or have no time, or leave them out with --filter.";
  }
  return comparison.advice;
}

Table table_of(const Comparison& comparison, const Metric& metric) {
  using enum Column::Kind;
  Table table{{{"benchmark", foreign},
               {"old", figure},
               {"new", figure},
               {"saturation", figure},
               {change_heading(metric), figure},
               {"95% interval", figure},
               {"verdict", words},
               {"note", foreign}}};
  const Record absent;
  for (const Match& row : comparison.rows) {
    const Record& before = row.before ? *row.before : absent;
    const Record& after = row.after ? *row.after : absent;
    const bool both = before.saturation() && after.saturation();
    table.rows.push_back(
        {row.name(), figure_of(before, metric), figure_of(after, metric),
         metric.is_real_time() ? saturation_of(before) + (both ? " to " : "") + saturation_of(after)
                               : "",
         row.change ? signed_percent(change_of(row.change->value)) : "",
         interval_as_text(row.interval_95()), std::string(name_of(row.verdict)),
         row.doubtful && row.note.empty() && row.interval_95() ? "it looks slower" : row.note});
  }
  return table;
}

std::string tally_of(const Comparison& comparison) {
  std::vector<std::string> parts;
  for (std::size_t index = 0; index < verdict_names.size(); ++index) {
    if (const std::size_t count = comparison.count(static_cast<Verdict>(index)); count > 0) {
      parts.push_back(fmt::format("{} {}", count, verdict_names[index]));
    }
  }
  return fmt::to_string(fmt::join(parts, ", "));
}

Json json_of(const std::optional<Interval>& interval) {
  return interval ? Json(std::array{change_of(interval->low), change_of(interval->high)}) : Json();
}

Json json_of(const std::optional<Record>& side, const Metric& metric) {
  if (!side) return {};
  Json json(Json::Members{});
  if (side->error) json.set("error", side->error);
  if (side->measured())
    json.set(metric.is_counter() ? "value" : "seconds", metric.figure_at(side->seconds));
  if (metric.is_real_time())
    json.add(
        {{"bytes_per_second", side->bytes_per_second}, {"saturation_pct", side->saturation()}});
  return json;
}

Json match_as_json(const Match& row, const Metric& metric) {
  Json json{{"name", row.name()},
            {"verdict", name_of(row.verdict)},
            {"time_change", row.change ? change_of(row.change->value) : Json()},
            {"interval_95", json_of(row.interval_95())},
            {"corrected_interval", json_of(row.corrected_interval)},
            {"doubtful", row.doubtful},
            {"samples", row.samples},
            {"old", json_of(row.before, metric)},
            {"new", json_of(row.after, metric)}};
  json.add({{"note", row.note}});
  return json;
}

}  // namespace

void write(Document& document, const Comparison& comparison, const Metric& metric) {
  document.heading(fmt::format("{} to {}, by {}, threshold {}",
                               document.quoted(comparison.old_name),
                               document.quoted(comparison.new_name), comparison.method,
                               exact_percent(comparison.threshold)));
  document.table(table_of(comparison, metric));
  std::vector<std::string> remarks;
  // One counter that leaves 0 would be all of it.
  if (const auto geomean = comparison.geomean_change(); geomean && !metric.is_counter()) {
    remarks.push_back(fmt::format("The geomean of the time changed by {} over {}.",
                                  signed_percent(*geomean),
                                  counted(comparison.count_with_change(), "matched row")));
  }
  for (const std::string& warning : comparison.warnings)
    remarks.push_back(document.quoted(warning));
  document.list(remarks);
  conclude(document, comparison.conclusion(), tally_of(comparison), advice_for(comparison));
}

Json as_json(const Comparison& comparison, const Metric& metric) {
  Json json = as_json(comparison.conclusion(), comparison.threshold, advice_for(comparison));
  json.add(
      {{"old", comparison.old_name}, {"new", comparison.new_name}, {"method", comparison.method}});
  json.set("geomean_time_change", comparison.geomean_change());
  json.set("warnings", comparison.warnings);
  json.set("benchmarks",
           mapped(comparison.rows, [&](auto& row) { return match_as_json(row, metric); }));
  return json;
}

}  // namespace saturate::compare
