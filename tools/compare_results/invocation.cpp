#include "tools/compare_results/invocation.hpp"

#include "common/text.hpp"

namespace saturate::compare {

Command Invocation::with(const std::vector<std::string>& more) const {
  Command command{.words = words};
  command.words.insert(command.words.end(), more.begin(), more.end());
  return command;
}

std::vector<std::string> Invocation::row_names() const {
  // The library empties an output file even to list, and lists as JSON if that is the format.
  const Ending ending = execute(
      with({"--benchmark_list_tests=true", "--benchmark_format=console", "--benchmark_out="}),
      timeout);
  if (!ending.succeeded()) {
    throw UsageError("'{}' cannot list its benchmarks: it {}", name, ending.explained());
  }
  const std::vector<std::string_view> lines = split(ending.out, '\n');
  if (lines.empty()) {
    throw UsageError(
        "'{}' lists no benchmarks: {}", name,
        ending.err.empty() ? "is it a Google Benchmark executable?" : trimmed(ending.err));
  }
  return {lines.begin(), lines.end()};
}

}  // namespace saturate::compare
