#include "common/analysis/statistics/trend.hpp"
#include "common/analysis/verdicts/history.hpp"
#include "common/base/json.hpp"
#include "common/base/text.hpp"
#include "common/render/document.hpp"
#include "common/render/figures.hpp"

namespace saturate::compare {
namespace {

constexpr const char* advice =
    "The results of further commits will tell. To know now, give compare_results two revisions.";

Table table_of(const std::vector<Entry>& entries, const char* heading) {
  using enum Column::Kind;
  Table table{{{"benchmark", foreign}, {heading, words}, {"time", figure}, {"commits", foreign}}};
  for (const auto& [name, kind, from, to, change] : entries) {
    table.rows.push_back({name, std::string(kind), change ? signed_percent(*change) : "",
                          fmt::format("{}..{}", from, to)});
  }
  return table;
}

std::string as_document(const History& history, Document document) {
  for (const MachineHistory& machine : history.machines) {
    document.heading(fmt::format("{}: {} from {} to {}", document.quoted(machine.hardware),
                                 counted(machine.commits, "commit"),
                                 document.quoted(machine.oldest), document.quoted(machine.newest)));
    if (machine.commits < least_for_a_trend) {
      document.paragraph(fmt::format("A trend takes {} commits.", least_for_a_trend));
    } else if (machine.shifts.empty()) {
      document.paragraph("Nothing lasting passes " + exact_percent(history.threshold) + '.');
    }
    document.table(table_of(machine.shifts, "change"));
    document.table(table_of(machine.standing, "newest"));
    if (!machine.current) document.paragraph("It has no recent result, and fails nothing.");
  }
  const ExitStatus status = history.conclusion.status();
  history.conclusion.end(document,
                         status == exit_ok       ? "the newest commit is in no regression"
                         : status == exit_failed ? counted(history.conclusion.worse(), "row") +
                                                       " worse in the newest commit"
                                                 : "the newest commit may be in a regression",
                         advice);
  return document.text();
}

Json::Value entries_as_json(const std::vector<Entry>& entries, const char* kind_key) {
  Json::Value list(Json::arrayValue);
  for (const auto& [name, kind, from, to, change] : entries) {
    Json::Value& json = list.append(Json::objectValue);
    json["name"] = name;
    json[kind_key] = std::string(kind);
    json["from"] = from;
    json["to"] = to;
    json["time_change"] = change ? *change : Json::Value();
  }
  return list;
}

std::string as_json(const History& history) {
  Json::Value json;
  json["threshold"] = history.threshold;
  history.conclusion.add_to(json, advice);
  for (const MachineHistory& machine : history.machines) {
    Json::Value& entry = json["machines"].append(Json::objectValue);
    entry["hardware"] = machine.hardware;
    entry["results"] = Json::UInt64{machine.results};
    entry["commits"] = Json::UInt64{machine.commits};
    entry["current"] = machine.current;
    entry["changes"] = entries_as_json(machine.shifts, "kind");
    entry["newest"] = entries_as_json(machine.standing, "verdict");
  }
  return json_text(json);
}

}  // namespace

std::string format_history(const History& history, Format format) {
  return format == Format::json ? as_json(history) : as_document(history, document_in(format));
}

}  // namespace saturate::compare
