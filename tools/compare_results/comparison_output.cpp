#include "tools/compare_results/comparison_output.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "common/base/json.hpp"
#include "common/base/text.hpp"
#include "common/render/document.hpp"
#include "common/render/figures.hpp"

namespace saturate::compare {
namespace {

std::string interval_as_text(const std::optional<Interval>& interval) {
  if (!interval) return "";
  return signed_percent(change_of(interval->low)) + " to " +
         signed_percent(change_of(interval->high));
}

Json::Value interval_as_json(const std::optional<Interval>& interval) {
  if (!interval) return {};
  Json::Value ends;
  for (const double end : {interval->low, interval->high}) ends.append(change_of(end));
  return ends;
}

/// What to do about the rows in doubt, or about there being none to judge.
std::string advice_for(const Comparison& comparison) {
  const auto any = [&](auto is_such) { return std::ranges::any_of(comparison.rows, is_such); };
  const auto has_no_time = [](const Match& row) {
    return row.note == no_usable_time || row.verdict == Verdict::failed;
  };
  const auto is_disturbed = [](const Match& row) {
    return row.doubtful && (row.before->disturbed || row.after->disturbed);
  };
  if (any(is_disturbed)) return "Run the disturbed rows again on a machine that is otherwise idle.";
  if (any(has_no_time) && !any([](const Match& row) { return row.doubtful && row.change; })) {
    return "Mend the rows that fail or have no time, or leave them out with --filter.";
  }
  return comparison.advice;
}

Table table_of(const Comparison& comparison) {
  using enum Column::Kind;
  Table table{{{"benchmark", foreign},
               {"old", figure},
               {"new", figure},
               {"saturation", figure},
               {"time", figure},
               {"95% interval", figure},
               {"verdict", words},
               {"note", foreign}}};
  for (const Match& row : comparison.rows) {
    const Record before = row.before.value_or(Record());
    const Record after = row.after.value_or(Record());
    const bool both = before.saturation() && after.saturation();
    table.rows.push_back(
        {row.name(), speed_of(before), speed_of(after),
         saturation_of(before) + (both ? " to " : "") + saturation_of(after),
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

std::string as_document(const Comparison& comparison, Document document) {
  document.heading(fmt::format("{} to {}, by {}, threshold {}",
                               document.quoted(comparison.old_name),
                               document.quoted(comparison.new_name), comparison.method,
                               exact_percent(comparison.threshold)));
  document.table(table_of(comparison));
  std::vector<std::string> remarks;
  if (const auto geomean = comparison.geomean_change()) {
    remarks.push_back(fmt::format("The geomean of the time changed by {} over {}.",
                                  signed_percent(*geomean),
                                  counted(comparison.count_with_change(), "matched row")));
  }
  for (const std::string& warning : comparison.warnings)
    remarks.push_back(document.quoted(warning));
  document.list(remarks);
  comparison.conclusion().end(document, tally_of(comparison), advice_for(comparison));
  return document.text();
}

Json::Value side_as_json(const std::optional<Record>& side) {
  if (!side) return {};
  Json::Value json(Json::objectValue);
  if (side->error) json["error"] = *side->error;
  if (side->measured()) json["seconds"] = side->seconds;
  if (side->bytes_per_second) json["bytes_per_second"] = *side->bytes_per_second;
  if (side->saturation()) json["saturation_pct"] = *side->saturation();
  return json;
}

Json::Value row_as_json(const Match& row) {
  Json::Value json;
  json["name"] = row.name();
  json["verdict"] = std::string(name_of(row.verdict));
  json["time_change"] = row.change ? change_of(row.change->value) : Json::Value();
  json["interval_95"] = interval_as_json(row.interval_95());
  json["corrected_interval"] = interval_as_json(row.corrected_interval);
  json["doubtful"] = row.doubtful;
  json["samples"] = Json::UInt64{row.samples};
  json["old"] = side_as_json(row.before);
  json["new"] = side_as_json(row.after);
  if (!row.note.empty()) json["note"] = row.note;
  return json;
}

std::string as_json(const Comparison& comparison) {
  Json::Value json;
  json["old"] = comparison.old_name;
  json["new"] = comparison.new_name;
  json["method"] = comparison.method;
  json["threshold"] = comparison.threshold;
  comparison.conclusion().add_to(json, advice_for(comparison));
  const auto geomean = comparison.geomean_change();
  json["geomean_time_change"] = geomean ? *geomean : Json::Value();
  json["warnings"] = Json::arrayValue;
  for (const std::string& warning : comparison.warnings) json["warnings"].append(warning);
  for (const Match& row : comparison.rows) json["benchmarks"].append(row_as_json(row));
  return json_text(json);
}

}  // namespace

std::string format_comparison(const Comparison& comparison, Format format) {
  return format == Format::json ? as_json(comparison)
                                : as_document(comparison, document_in(format));
}

}  // namespace saturate::compare
