#include <algorithm>
#include <exception>
#include <optional>
#include <string>
#include <vector>

#include "common/error.hpp"
#include "common/harness/options.hpp"
#include "common/harness/plan.hpp"
#include "common/harness/runner.hpp"
#include "common/interrupt.hpp"
#include "common/report/context.hpp"
#include "common/report/info.hpp"
#include "common/report/outputs.hpp"
#include "common/terminal.hpp"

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

ExitStatus measure(const Options& options, const Machine& machine) {
  const std::vector<Group> plan = make_plan(options.selection, machine, free_gpu_memory);
  const Runner runner(machine, options.timing);
  Json::Value context = make_context(Runner::empty_report(), machine, options.context);
  Outputs outputs(options, machine);
  give_notice(options.selection, machine);
  defer_stop_signals();
  outputs.begin();

  const std::size_t planned = row_names(plan).size();
  std::size_t started = 0;
  std::ptrdiff_t failed = 0;
  for (const Group& group : plan) {
    if (interrupted()) break;
    const std::vector<Row> rows = runner.measure(group, [&](const std::string& name) {
      show_progress(fmt::format("[{}/{}] {}", ++started, planned, name));
    });
    show_progress("");
    failed += std::ranges::count_if(rows, [](const Row& row) { return row.error.has_value(); });
    outputs.add(rows);
  }
  context["interrupted"] = outputs.rows() < planned;
  outputs.end(context);

  if (outputs.rows() < planned)
    say(fmt::format("stopped after {} of {} rows", outputs.rows(), planned));
  if (failed > 0) say(fmt::format("{} of {} rows failed", failed, outputs.rows()));
  return failed > 0 ? exit_failed : exit_ok;
}

ExitStatus run(const std::vector<std::string>& arguments) {
  const std::optional<Options> options = parse_options(arguments);
  if (!options) return exit_ok;
  Machine machine = detect_machine();
  machine.state_peaks(options->peaks);
  if (options->info) {
    print(describe_everything(machine));
  } else if (options->list) {
    for (const auto& name : row_names(make_plan(options->selection, machine))) print(name + '\n');
    give_notice(options->selection, machine);
  } else {
    return measure(*options, machine);
  }
  return exit_ok;
}

}  // namespace
}  // namespace saturate

int main(int argc, char** argv) {
  using namespace saturate;
  ExitStatus status = exit_usage;
  try {
    status = run({argv + 1, argv + argc});
  } catch (const UsageError& error) {
    say(error.what());
  } catch (const std::exception& error) {
    say(error.what());
    status = exit_failed;
  }
  raise_deferred_signal();
  return status;
}
