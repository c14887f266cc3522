#include <array>
#include <string>
#include <vector>

#include "common/analysis/collection.hpp"
#include "common/base/program.hpp"
#include "common/record/commit_order.hpp"
#include "tools/compare_results/executables.hpp"
#include "tools/compare_results/output.hpp"

namespace saturate::compare {
namespace {

ExitStatus compare(const Options& options) {
  const Comparison comparison = compare_sides(options);
  print(formatted(comparison, options));
  return comparison.conclusion().status();
}

ExitStatus find_commits(const Options& options) {
  const Bisection bisection = bisect(options);
  print(formatted(bisection, options));
  return bisection.conclusion().status();
}

ExitStatus check_history(const Options& options) {
  std::vector<Run> runs = read_collection(options.operands, options.metric);
  sort_by_commit(runs);
  const History history = analyse_history(std::move(runs), options.criteria);
  print(formatted(history, options));
  return history.conclusion.status();
}

ExitStatus check_fleet(const Options& options) {
  const Fleet fleet =
      analyse_fleet(read_collection(options.operands, options.metric), options.criteria);
  print(formatted(fleet, options));
  return fleet.conclusion.status();
}

ExitStatus run(const std::vector<std::string>& arguments) {
  const std::optional<Options> options = parse_options(arguments);
  if (!options) return exit_ok;
  try {
    constexpr std::array modes{compare, find_commits, check_history, check_fleet};
    return modes.at(static_cast<std::size_t>(options->mode))(*options);
  } catch (const std::filesystem::filesystem_error& error) {
    throw UsageError("{}", error.what());  // or it would pass for a regression
  }
}

}  // namespace
}  // namespace saturate::compare

int main(int argc, char** argv) {
  return saturate::run_program(argc, argv, saturate::compare::run);
}
