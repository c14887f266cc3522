#include "tools/compare_results/options.hpp"

#include <algorithm>
#include <map>

#include "common/base/filter.hpp"
#include "common/base/flags.hpp"
#include "common/base/units.hpp"

namespace saturate::compare {
namespace {

constexpr const char* footer = R"(Examples:
  compare_results main                          that revision against the working tree
  compare_results main HEAD --filter=reduce -- --threads=1
  compare_results main --build='make bench' --executable=out/bench
  compare_results old/saturate new/saturate --threshold=0.5%
  compare_results before.json after.json --format=markdown
  compare_results bisect v1.2                   the commit that slowed a row; see 'bisect --help'
  compare_results history DIR                   steps and drift; see 'history --help'
  compare_results fleet FILE...                 nodes below their like; see 'fleet --help'

Arguments after -- go to both executables.
Exit status: 0 no slowdown was found; 1 a regression or a newly failing row; 2 bad usage or unusable
input; 3 inconclusive.
)";

constexpr const char* bisect_footer = R"(Examples:
  compare_results bisect v1.2                   from there to HEAD
  compare_results bisect v1.2 main --filter=reduce -- --threads=1

Arguments after -- go to every executable. The budget is that of each comparison.
Exit status: 0 no slowdown was found; 1 a commit made a row worse; 2 bad usage, or GOOD or BAD does
not build; 3 inconclusive.
)";

constexpr const char* history_footer = R"(Examples:
  compare_results history results/
  compare_results history results/ --since=4ad937e --format=markdown

Exit status: 0 all is well; 1 the newest commit is in a regression; 2 unusable input; 3 inconclusive.
)";

constexpr const char* fleet_footer = R"(Examples:
  srun saturate --benchmark_out='fleet/{host}-{rank}.json' && compare_results fleet fleet/
  compare_results fleet fleet/*.json --filter=gpu --threshold=2%

Exit status: 0 all is well; 1 a node falls below its group; 2 unusable input; 3 inconclusive.
)";

/// A bare 0.5 could mean a half or half a percent.
double parse_threshold(std::string_view text) {
  text = trimmed(text);
  if (text.ends_with('%')) return parse_number(text.substr(0, text.size() - 1), 0.0, 1e4) / 100;
  if (text == "0") return 0;
  throw UsageError("'{}' needs a percent sign, as in 2%", text);
}

Seconds parse_seconds(std::string_view text) {
  const double seconds =
      to_number<double>(text) ? parse_number(text, 0.0, for_ever.count()) : parse_duration(text);
  if (seconds == 0) throw UsageError("it must be more than 0");
  return Seconds(seconds);
}

void add_common_flags(Flags& flags, Options& options, const char* threshold_help) {
  flags.value("--filter", "REGEX", "Only rows that match; -REGEX for those that do not",
              [&](const auto& text) {
                options.criteria.filter = trimmed(text);
                const Filter valid(options.criteria.filter);
              });
  flags.value("--threshold", "PERCENT", threshold_help,
              [&](const auto& text) { options.criteria.threshold = parse_threshold(text); });
  flags.value("--metric", "NAME[:higher]",
              "Judge cpu_time or a counter, not real_time; :higher where more is better",
              [&](const auto& text) { options.metric = Metric(text); });
  flags.toggle("--strict", "Also fail rows that are missing or unconfirmed",
               options.criteria.strict);
  flags.value("--format", "text|markdown|json", "The form of the answer", [&](const auto& text) {
    options.format = static_cast<Format>(choose(text, {"text", "markdown", "json"}));
  });
}

bool parse_comparison(const std::vector<std::string>& arguments, Options& options) {
  const bool bisects = options.mode == Mode::bisect;
  Flags flags(bisects ? "compare_results bisect" : "compare_results",
              bisects ? "Names the commit after GOOD that made a row slower."
                      : "Tells whether NEW is slower than OLD, for any Google Benchmark project.",
              bisects ? bisect_footer : footer);
  flags.repeated("SIDES", bisects ? "GOOD [BAD]" : "OLD [NEW]",
                 bisects ? "Git revisions; BAD is HEAD by default"
                         : "Git revisions, executables or result files",
                 [&](const auto& text) { options.operands.push_back(text); });
  add_common_flags(flags, options, "The least change that counts (default: 2%; for files 5%)");
  if (!bisects) {
    flags.toggle("--allow-different-hardware", "Compare files from unlike machines",
                 options.criteria.allow_different_hardware);
  }
  flags.section("Executables and revisions");
  flags.value("--budget", "SECONDS",
              "When to stop measuring (default: 165s, or more for slow rows)",
              [&](const auto& text) { options.budget = parse_seconds(text); });
  flags.value("--timeout", "600s", "When to fail a row that gives no sample",
              [&](const auto& text) { options.timeout = parse_seconds(text); });
  flags.value("--build", "COMMAND",
              "Builds a revision, run by sh at its root (default: saturate's)",
              [&](const auto& text) { options.recipe.command = text; });
  flags.value("--executable", "PATH",
              "What that makes, from the root (default: build/bin/saturate)",
              [&](const auto& text) { options.recipe.executable = text; });
  flags.value("--cache", "DIR", "Where builds are kept (default: ~/.cache/saturate)",
              [&](const auto& text) { options.recipe.cache = text; });
  if (!flags.parse(arguments)) return false;
  if (options.operands.empty() || options.operands.size() > 2) {
    throw UsageError("give {} (see --help)",
                     bisects ? "the good revision, and the bad one unless that is HEAD"
                             : "OLD and NEW: two revisions, executables or result files");
  }
  return true;
}

bool parse_collection(const std::vector<std::string>& arguments, Options& options) {
  const bool history = options.mode == Mode::history;
  Flags flags(history ? "compare_results history" : "compare_results fleet",
              history ? "Finds steps and slow drift in many results per machine."
                      : "Names the nodes that fall below others of like hardware.",
              history ? history_footer : fleet_footer);
  flags.repeated("RESULTS", "PATH", "Result files, or folders of them",
                 [&](const auto& text) { options.operands.push_back(text); });
  add_common_flags(flags, options, "The least change that counts (default: 5%)");
  if (history) {
    flags.value("--since", "COMMIT", "Leave out older results, to accept a slowdown",
                [&](const auto& text) { options.criteria.since = trimmed(text); });
  }
  if (!flags.parse(arguments)) return false;
  if (options.operands.empty())
    throw UsageError("give a folder of result files, or the files (see --help)");
  return true;
}

}  // namespace

std::optional<Options> parse_options(std::vector<std::string> arguments) {
  Options options;
  const std::map<std::string, Mode> modes{
      {"bisect", Mode::bisect}, {"history", Mode::history}, {"fleet", Mode::fleet}};
  if (!arguments.empty() && modes.contains(arguments.front())) {
    options.mode = modes.at(arguments.front());
    arguments.erase(arguments.begin());
  }
  if (options.mode == Mode::history || options.mode == Mode::fleet)
    return parse_collection(arguments, options) ? std::optional(options) : std::nullopt;
  if (const auto dashes = std::ranges::find(arguments, "--"); dashes != arguments.end()) {
    options.passed_on.assign(dashes + 1, arguments.end());
    arguments.erase(dashes, arguments.end());
  }
  return parse_comparison(arguments, options) ? std::optional(options) : std::nullopt;
}

}  // namespace saturate::compare
