#include "common/harness/program.hpp"

#include <fmt/ranges.h>
#include <malloc.h>

#include <algorithm>
#include <iterator>
#include <optional>
#include <string>
#include <vector>

#include "common/analysis/findings/findings.hpp"
#include "common/base/interrupt.hpp"
#include "common/base/program.hpp"
#include "common/base/terminal.hpp"
#include "common/harness/context.hpp"
#include "common/harness/info.hpp"
#include "common/harness/options.hpp"
#include "common/harness/outputs.hpp"
#include "common/harness/plan.hpp"
#include "common/harness/runner.hpp"
#include "common/harness/turns.hpp"

namespace saturate {
namespace {

std::vector<std::string> row_names(const std::vector<Group>& plan) {
  std::vector<std::string> names;
  for (const Group& group : plan) {
    for (const Variant* variant : group.variants) names.push_back(row_name(*variant, group.config));
  }
  return names;
}

void give_notice(const Selection& selection, const Machine& machine) {
  for (const std::string& line : absences(machine, selection.filter)) say(line);
  const int usable = machine.usable_threads();
  if (std::ranges::any_of(selection.threads, [&](int threads) { return threads > usable; })) {
    say(fmt::format("only {} threads can run at once here; more will take turns", usable));
  }
}

std::vector<Group> plan_for(const Options& options, const Machine& machine) {
  std::vector<Group> plan =
      make_plan(options.selection, machine, options.list ? FreeGpuMemory() : free_gpu_memory);
  for (const Requirement& requirement : options.requirements)
    requirement.check_against(plan, machine);
  return plan;
}

Conclusions conclude(const Options& options, Runner& runner, std::span<const Row> rows,
                     std::size_t planned) {
  const auto measure_again = [&](const Row& row) -> std::optional<double> {
    show_progress("[again] " + row_name(*row.variant, row.config));
    const std::vector<Row> again = runner.measure({row.variant->family, row.config, {row.variant}});
    show_progress("");
    if (again.empty() || again.front().error) return std::nullopt;
    return again.front().typical().bytes_per_second;
  };
  Conclusions conclusions{
      findings(options.selection.sweep, rows, measure_again), {}, rows.size() < planned};
  for (const Requirement& requirement : options.requirements) {
    std::ranges::move(requirement.judge(rows), std::back_inserter(conclusions.verdicts));
  }
  return conclusions;
}

ExitStatus report_failures(std::span<const Row> rows, std::span<const Verdict> verdicts) {
  const auto failed =
      std::ranges::count_if(rows, [](const Row& row) { return row.error.has_value(); });
  if (failed > 0) say(fmt::format("{} of {} rows failed", failed, rows.size()));
  for (const auto& [requirement, row, measured, met] : verdicts) {
    if (!met) say(fmt::format("'{}' is not met: {} in {}", requirement, measured, row));
  }
  return failed == 0 && std::ranges::all_of(verdicts, &Verdict::met) ? exit_ok : exit_failed;
}

ExitStatus measure(const Options& options, const Machine& machine, const BuildInfo& build) {
  const std::vector<Group> plan = plan_for(options, machine);
  Runner runner(machine, options.timing);
  const Json::Value context = make_context(runner, machine, options, build);
  Outputs outputs(options, machine);
  give_notice(options.selection, machine);
  if (runner.counters() != nullptr) {
    for (const auto& [why, names] : runner.counters()->unavailable()) {
      say(fmt::format("unavailable, because {}: {}", why, fmt::join(names, ", ")));
    }
  }
  defer_stop_signals();
  outputs.begin();

  const std::size_t planned = row_names(plan).size();
  std::size_t started = 0;
  for (const Group& group : plan) {
    if (interrupted()) break;
    const std::vector<Row> rows = runner.measure(group, [&](const std::string& name) {
      show_progress(fmt::format("[{}/{}] {}", ++started, planned, name));
    });
    show_progress("");
    outputs.add(rows);
  }
  const Conclusions conclusions = conclude(options, runner, outputs.rows(), planned);
  outputs.end(context, conclusions);
  if (conclusions.interrupted)
    say(fmt::format("stopped after {} of {} rows", outputs.rows().size(), planned));
  return report_failures(outputs.rows(), conclusions.verdicts);
}

ExitStatus run(const BuildInfo& build, const std::vector<std::string>& arguments) {
  const std::optional<Options> options = parse_options(arguments);
  if (!options) return exit_ok;
  Machine machine = detect_machine();
  machine.state_peaks(options->peaks);
  // malloc would reserve 64 MiB for each thread, and leave none for the stacks of the next ones.
  if (machine.limits.free_address_space) mallopt(M_ARENA_MAX, 1);
  if (options->info) {
    print(describe_everything(machine, build));
  } else if (options->list) {
    for (const auto& name : row_names(plan_for(*options, machine))) print(name + '\n');
    give_notice(options->selection, machine);
  } else if (options->turn_socket) {
    take_turns(Channel(*options->turn_socket), plan_for(*options, machine), machine,
               options->timing);
  } else {
    return measure(*options, machine, build);
  }
  return exit_ok;
}

}  // namespace

int run_benchmarks(int argc, char** argv, const BuildInfo& build) {
  return run_program(argc, argv, [&](const auto& arguments) { return run(build, arguments); });
}

}  // namespace saturate
