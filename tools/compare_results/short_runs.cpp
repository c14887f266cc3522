#include "tools/compare_results/short_runs.hpp"

#include <algorithm>

#include "common/record/importer.hpp"
#include "common/record/result_file.hpp"

namespace saturate::compare {
namespace {

/// A thread that is off the CPU is either pausing by its own doing or waiting for other programs.
/// All of the process's pauses count as if they fell in the timed loop, so that none is excused.
double waited_share(JsonView report, const std::string& name, std::optional<Seconds> own_pauses) {
  const RunSettings settings(name);
  const auto entries = report["benchmarks"].elements();
  if (!own_pauses || settings.manual_time || settings.threads > 1 || entries.size() != 1) return 0;
  const JsonView entry = entries.front();
  const double iterations = entry["iterations"].positive().value_or(0);
  const double real = iterations * seconds_of(entry);
  const double running = iterations * seconds_of(entry, "cpu_time");
  return running == 0 || real == 0 ? 0 : std::max(0.0, 1 - (running + own_pauses->count()) / real);
}

}  // namespace

std::optional<Turn> ShortRuns::sample(const Record& listed) {
  const auto failure = [&](const std::string& message) {
    Record record = listed;
    record.error = message;
    return Turn{record};
  };
  try {
    const auto [ending, report] = invocation_.run({listed.name()});
    if (!ending.succeeded()) return failure("it " + ending.explained());
    if (!report) return std::nullopt;
    for (const Record& record : read_records(report->root(), invocation_.metric)) {
      if (record.label() != listed.label()) continue;
      if (!invocation_.metric.is_real_time()) return Turn{record};
      return Turn{record, waited_share(report->root(), record.name(), ending.own_pauses)};
    }
    return std::nullopt;
  } catch (const UsageError& error) {
    return failure(fmt::format("its results are unusable: {}", error.what()));
  }
}

}  // namespace saturate::compare
