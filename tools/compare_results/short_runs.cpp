#include "tools/compare_results/short_runs.hpp"

#include <algorithm>

#include "tools/results/json_document.hpp"
#include "tools/results/records.hpp"

namespace saturate::compare {
namespace {

std::string matching_only(std::string_view name) {
  std::string pattern = "^";
  for (const char c : name) {
    if (std::string_view(R"(.[\()*+?{|^$)").find(c) != std::string_view::npos) pattern += '\\';
    pattern += c;
  }
  return pattern + '$';
}

}  // namespace

std::optional<Result> ShortRuns::sample(const std::string& name) {
  // A file, because benchmarks print things of their own.
  const std::filesystem::path file = folder_.path() / "sample.json";
  std::filesystem::remove(file);
  const Ending ending =
      execute(invocation_.with({"--benchmark_filter=" + matching_only(name),
                                "--benchmark_out=" + file.string(), "--benchmark_out_format=json"}),
              invocation_.timeout);
  if (!ending.succeeded()) return Result{.name = name, .error = "it " + ending.explained()};
  std::error_code absent;
  // The line was one that the program prints along with its list.
  if (std::filesystem::file_size(file, absent) == 0 || absent) return std::nullopt;
  try {
    const std::vector<Result> results = results_of(JsonDocument(file).root()["benchmarks"]);
    const auto found = std::ranges::find(results, name, &Result::name);
    return found == results.end() ? std::nullopt : std::optional(*found);
  } catch (const UsageError& error) {
    return Result{.name = name, .error = fmt::format("its results are unusable: {}", error.what())};
  }
}

}  // namespace saturate::compare
