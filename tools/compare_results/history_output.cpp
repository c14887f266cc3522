#include <fmt/ranges.h>

#include <algorithm>
#include <cstring>

#include "common/analysis/statistics/trend.hpp"
#include "common/base/filter.hpp"
#include "common/base/lists.hpp"
#include "common/record/commit_order.hpp"
#include "tools/compare_results/output.hpp"

namespace saturate::compare {
namespace {

constexpr const char* advice =
    "The results of further commits will tell. To know now, give compare_results two revisions.";

Table table_of(const std::vector<Incident>& incidents, const char* heading, const Metric& metric) {
  using enum Column::Kind;
  Table table{{{"benchmark", foreign},
               {heading, words},
               {change_heading(metric), figure},
               {"commits", foreign}}};
  for (const auto& [name, kind, from, to, change, row] : incidents) {
    table.rows.push_back({name, std::string(kind), change ? signed_percent(*change) : "",
                          fmt::format("{}..{}", from, to)});
  }
  return table;
}

std::string shell_word(const std::string& word) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || std::strchr("-_=:,./", c) != nullptr;
  };
  return std::ranges::all_of(word, is_plain) ? word : '\'' + replaced(word, "'", R"('\'')") + '\'';
}

/// The flags that give saturate one of its rows.
std::vector<std::string> flags_for(const Row& row) {
  std::vector<std::string> flags{"--benchmark_filter=" + filter_for({row.name})};
  // Only these sweeps give such rows.
  if (row.axes.has("passes")) flags.emplace_back("--sweep=size");
  if (row.axes.has("cpu_node")) flags.emplace_back("--sweep=numa");
  const bool sized = !row.axes.has("passes");
  for (const auto& [axis, value] :
       row.axes.without({"passes", "cpu_node", "memory_node", sized ? "" : "size"})) {
    flags.push_back(
        fmt::format("--{}{}={}", Axes::is_common(axis) ? "" : "axis=", axis, value.text));
  }
  return flags;
}

/// The command that finds the commit behind a step to the worse; else empty.
std::string bisect_command(const Incident& shift, const Metric& metric) {
  if (shift.kind != "step" || shift.time_change <= 0.0 || !is_hash(shift.from) ||
      !is_hash(shift.to))
    return "";
  std::vector<std::string> words{"compare_results", "bisect", shift.from, shift.to};
  if (!metric.is_real_time()) words.push_back("--metric=" + metric.text());
  if (shift.row->place.empty()) {
    words.push_back("--filter=" + filter_for({shift.row->name}));
  } else {
    words.emplace_back("--");
    append(words, flags_for(*shift.row));
  }
  return fmt::to_string(fmt::join(mapped(words, shell_word), " "));
}

/// For the largest step between each two commits.
std::vector<std::string> bisect_commands(std::vector<Incident> shifts, const Metric& metric) {
  std::erase_if(shifts, [&](auto& shift) { return bisect_command(shift, metric).empty(); });
  return mapped(
      grouped(shifts, [](auto& shift) { return shift.from + shift.to; }), [&](auto& alike) {
        return bisect_command(std::ranges::max(alike, {}, &Incident::time_change), metric);
      });
}

Json json_of(const std::vector<Incident>& incidents, const char* kind_key, const Metric& metric) {
  return mapped(incidents, [&](const Incident& incident) {
    const auto& [name, kind, from, to, change, row] = incident;
    Json json{
        {"name", name}, {kind_key, kind}, {"from", from}, {"to", to}, {"time_change", change}};
    json.add({{"bisect", bisect_command(incident, metric)}});
    return json;
  });
}

Json machine_as_json(const MachineHistory& machine, const Metric& metric) {
  return {{"hardware", machine.hardware},
          {"results", machine.results},
          {"commits", machine.commits},
          {"current", machine.current},
          {"changes", json_of(machine.shifts, "kind", metric)},
          {"newest", json_of(machine.standing, "verdict", metric)}};
}

}  // namespace

void write(Document& document, const History& history, const Metric& metric) {
  for (const MachineHistory& machine : history.machines) {
    document.heading(fmt::format("{}: {} from {} to {}", document.quoted(machine.hardware),
                                 counted(machine.commits, "commit"),
                                 document.quoted(machine.oldest), document.quoted(machine.newest)));
    if (machine.commits < least_for_a_trend) {
      document.paragraph(fmt::format("A trend takes {} commits.", least_for_a_trend));
    } else if (machine.shifts.empty()) {
      document.paragraph("Nothing lasting passes " + exact_percent(history.threshold) + '.');
    }
    document.table(table_of(machine.shifts, "change", metric));
    document.table(table_of(machine.standing, "newest", metric));
    if (const auto commands = bisect_commands(machine.shifts, metric); !commands.empty()) {
      document.paragraph("To find the commit behind a step, on such a machine:");
      for (const std::string& command : commands) document.block(document.quoted(command) + '\n');
    }
    if (!machine.current) document.paragraph("It has no recent result, and fails nothing.");
  }
  const ExitStatus status = history.conclusion.status();
  conclude(document, history.conclusion,
           status == exit_ok ? "the newest commit is in no regression"
           : status == exit_failed
               ? counted(history.conclusion.worse, "row") + " worse in the newest commit"
               : "the newest commit may be in a regression",
           advice);
}

Json as_json(const History& history, const Metric& metric) {
  Json json = as_json(history.conclusion, history.threshold, advice);
  json.set("machines", mapped(history.machines,
                              [&](auto& machine) { return machine_as_json(machine, metric); }));
  return json;
}

}  // namespace saturate::compare
