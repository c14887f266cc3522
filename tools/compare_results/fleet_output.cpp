#include "common/analysis/verdicts/fleet.hpp"
#include "common/base/json.hpp"
#include "common/base/text.hpp"
#include "common/render/figures.hpp"

namespace saturate::compare {
namespace {

constexpr const char* advice =
    "Run the nodes again while they are otherwise idle, with --benchmark_repetitions=5 or more.";

std::string summary_of(const Fleet& fleet) {
  if (fleet.conclusion.status() == exit_failed)
    return counted(fleet.count_below(), "node") + " below the group";
  if (fleet.conclusion.status() == exit_inconclusive) return "a node may be below its group";
  return fleet.has_like_nodes() ? "no node is below its group"
                                : "no row failed, but no node has a like to be held against";
}

Table table_of(const NodeGroup& group) {
  using enum Column::Kind;
  Table table{{{"node", foreign},
               {"file", foreign},
               {"benchmark", foreign},
               {"its own", figure},
               {"median", figure},
               {"time", figure},
               {"verdict", words},
               {"note", foreign}}};
  for (const Node& node : group.nodes) {
    for (const Shortfall& row : node.shortfalls) {
      const std::optional<double> change = row.time_change();
      table.rows.push_back(
          {node.name, node.name == node.path ? "" : node.path, row.name, speed_of(row.own),
           speed_of(row.usual), change ? signed_percent(*change) : "", std::string(row.verdict),
           row.own.error.value_or(
               row.verdict == "unconfirmed" && !row.own.measured() ? no_usable_time : "")});
    }
  }
  return table;
}

std::string as_document(const Fleet& fleet, Document document) {
  for (const NodeGroup& group : fleet.groups) {
    document.heading(document.quoted(group.hardware) + ": " + counted(group.nodes.size(), "node"));
    if (group.nodes.size() == 1) {
      document.paragraph(document.quoted(group.nodes.front().name) +
                         " has no like. If it should, it may lack a GPU or CPUs.");
    }
    document.table(table_of(group));
  }
  fleet.conclusion.end(document, summary_of(fleet), advice);
  return document.text();
}

Json::Value node_as_json(const Node& node) {
  Json::Value json;
  json["node"] = node.name;
  json["file"] = node.path;
  for (const Shortfall& row : node.shortfalls) {
    Json::Value& entry = json["benchmarks"].append(Json::objectValue);
    entry["name"] = row.name;
    entry["verdict"] = std::string(row.verdict);
    entry["time_change"] = row.time_change() ? *row.time_change() : Json::Value();
  }
  return json;
}

std::string as_json(const Fleet& fleet) {
  Json::Value json;
  json["threshold"] = fleet.threshold;
  fleet.conclusion.add_to(json, advice);
  for (const NodeGroup& group : fleet.groups) {
    Json::Value& entry = json["groups"].append(Json::objectValue);
    entry["hardware"] = group.hardware;
    entry["nodes"] = Json::UInt64{group.nodes.size()};
    entry["below"] = Json::arrayValue;
    for (const Node& node : group.nodes) {
      if (!node.shortfalls.empty()) entry["below"].append(node_as_json(node));
    }
  }
  return json_text(json);
}

}  // namespace

std::string format_fleet(const Fleet& fleet, Format format) {
  return format == Format::json ? as_json(fleet) : as_document(fleet, document_in(format));
}

}  // namespace saturate::compare
