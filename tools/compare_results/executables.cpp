#include "tools/compare_results/executables.hpp"

#include <algorithm>
#include <chrono>

#include "common/units.hpp"
#include "tools/compare_results/matching.hpp"
#include "tools/compare_results/rounds.hpp"
#include "tools/compare_results/short_runs.hpp"
#include "tools/compare_results/turn_taker.hpp"

namespace saturate::compare {
namespace {

/// The user's arguments come last, and so override ours.
Invocation invocation_of(const Executable& executable, const Options& options,
                         std::vector<std::string> ours = {}) {
  ours.insert(ours.begin(), executable.path);
  ours.insert(ours.end(), options.passed_on.begin(), options.passed_on.end());
  return {executable.name, ours, options.timeout};
}

std::vector<Result> unmeasured(const std::vector<std::string>& names) {
  std::vector<Result> results(names.size());
  std::ranges::transform(names, results.begin(),
                         [](const std::string& name) { return Result{.name = name, .key = name}; });
  return results;
}

template <class Side>
Comparison contest(const std::array<Executable, 2>& executables, const Options& options,
                   const char* method, const std::vector<std::string>& arguments) {
  const Invocation old_invocation = invocation_of(executables[0], options, arguments);
  const Invocation new_invocation = invocation_of(executables[1], options, arguments);
  Comparison comparison{.old_name = executables[0].name,
                        .new_name = executables[1].name,
                        .method = method,
                        .threshold = options.threshold.value_or(paired_threshold),
                        .advice = "give them more time with --budget or --filter"};
  std::vector<Result> old_rows = unmeasured(old_invocation.row_names());
  match_rows(comparison, std::move(old_rows), unmeasured(new_invocation.row_names()),
             options.filter);
  Side before(old_invocation);
  Side after(new_invocation);
  const auto start = std::chrono::steady_clock::now();
  measure_in_rounds(comparison, before, after,
                    [&] { return std::chrono::steady_clock::now() - start > options.budget; });
  if (std::ranges::none_of(comparison.rows,
                           [](const Row& row) { return row.before && row.after; })) {
    throw UsageError("'{}' and '{}' ran no row in common: are they Google Benchmark executables?",
                     comparison.old_name, comparison.new_name);
  }
  return comparison;
}

}  // namespace

Comparison compare_executables(const std::array<Executable, 2>& executables,
                               const Options& options) {
  const auto size = TurnTaker::greet(invocation_of(executables[1], options));
  // A bare number of seconds is the one spelling that every version of the library takes.
  if (!size || !TurnTaker::greet(invocation_of(executables[0], options))) {
    return contest<ShortRuns>(executables, options, "alternating processes",
                              {"--benchmark_min_time=0.02", "--benchmark_repetitions=1"});
  }
  std::vector<std::string> arguments{"--benchmark_min_time=0.004"};
  const auto sets_sizes = [](const std::string& argument) {
    return argument.starts_with("--size") || argument.starts_with("--sweep");
  };
  if (std::ranges::none_of(options.passed_on, sets_sizes)) {
    arguments.push_back("--size=" + exact_bytes(*size));
  }
  return contest<TurnTaker>(executables, options, "taking turns", arguments);
}

}  // namespace saturate::compare
