#include "common/harness/options.hpp"

#include "common/base/flags.hpp"
#include "common/base/terminal.hpp"
#include "common/harness/flag_values.hpp"
#include "common/record/turn_protocol.hpp"

namespace saturate {
namespace {

constexpr int max_count = 100'000;
constexpr double not_given = -1;

constexpr const char* examples = R"(Examples:
  saturate                                      every variant that this machine can run
  saturate --benchmark_filter=reduce/gpu --type=f32,f64
  saturate --benchmark_filter=memcpy --size=4KiB,1GiB --offset=1
  saturate --benchmark_out=results.json
  saturate --benchmark_filter=duplex/kernel --require='duplex>=105Gbit/s'
  saturate --sweep=size                         the bandwidth of each cache level
  saturate --benchmark_filter='triad|latency'   families outside the default run
  mpirun saturate --benchmark_out='{host}-{rank}.json'
  saturate --sweep=intensity --benchmark_out=intensity.json

Exit status: 0 all is well; 1 a wrong result, a CUDA error or an unmet requirement; 2 bad usage.
)";

void add_own_flags(Flags& flags, Options& options, std::optional<SweepKind>& sweep) {
  flags.section("What to measure");
  Selection& rows = options.selection;
  flags.list("--size", "4KiB,1GiB", "Bytes per buffer (default: far past the caches)",
             [&](const auto& text) { rows.sizes.push_back(parse_size(text)); });
  flags.list("--type", "f32,f64,i32", "Element types (default: f32)",
             [&](const auto& text) { rows.types.push_back(parse_type(text)); });
  flags.list("--threads", "1,16", "CPU thread counts (default: 1 and all that may be used)",
             [&](const auto& text) { rows.threads.push_back(parse_number(text, 1, max_count)); });
  flags.list("--device", "0,1", "GPUs, by CUDA index (default: 0)",
             [&](const auto& text) { rows.devices.push_back(parse_number(text, 0, max_count)); });
  flags.value("--offset", "BYTES", "Misalign the source, or a fill's target",
              [&](const auto& text) { rows.offset = parse_bytes(text); });
  flags.list("--peak", "host:<number>GB/s", "State a spec peak: host, gpu or link",
             [&](const auto& text) { read_peak(text, options.peaks); });
  flags.value("--sweep", "size|threads|numa|odd|intensity", "Vary one thing, and draw conclusions",
              [&](const auto& text) { sweep = parse_sweep(text); });
  flags.repeated("--require", "'REGEX>=80%'",
                 "Exit 1 unless each matching row reaches this, or a rate",
                 [&](const auto& text) { options.requirements.emplace_back(text); });
  flags.value("--benchmark_filter", "REGEX", "Only rows that match; -REGEX for those that do not",
              [&](const auto& text) { rows.filter = trimmed(text); });
  flags.toggle("--benchmark_list_tests", "Name the rows and measure nothing", options.list);
  flags.toggle("--info", "Show the machine, its peaks and what cannot run here", options.info);
}

void add_timing_flags(Flags& flags, Timing& timing, bool& dry_run) {
  flags.section("How to measure");
  flags.value("--benchmark_min_time", "0.5s|10x", "Length of a repetition (default: 0.03s)",
              [&](const auto& text) { read_min_time(text, timing); });
  flags.value("--benchmark_min_warmup_time", "SECONDS", "Untimed running before each row",
              [&](const auto& text) { timing.warmup_seconds = parse_seconds(text); });
  flags.value("--benchmark_repetitions", "N", "Repetitions of each row (default: 5)",
              [&](const auto& text) { timing.repetitions = parse_number(text, 1, max_count); });
  flags.toggle("--benchmark_enable_random_interleaving",
               "Shuffle the repetitions of rows that share buffers", timing.interleave);
  flags.toggle("--benchmark_dry_run", "Check each row and time a single call", dry_run);
  flags.toggle("--counters", "Count cycles, instructions, stalls, branches and page faults",
               timing.counters);
  flags.value("--benchmark_perf_counters", "EVENTS", "Needs a Google Benchmark built with libpfm",
              [&](const auto& text) { timing.perf_counters = text; });
  flags.value("--v", "LEVEL", "Google Benchmark's logging",
              [&](const auto& text) { timing.verbosity = parse_number(text, 0, max_count); });
}

void add_output_flags(Flags& flags, Options& options, bool& tabular) {
  flags.section("Output");
  flags.value("--benchmark_format", "console|json|csv", "Format on stdout",
              [&](const auto& text) { options.display.format = parse_format(text); });
  flags.value("--benchmark_out", "FILE", "Also write to a file; {host} and {rank} are filled in",
              [&](const auto& text) { options.file_name = text; });
  flags.value("--benchmark_out_format", "json|console|csv", "Format of that file",
              [&](const auto& text) { options.file.format = parse_format(text); });
  flags.toggle("--benchmark_report_aggregates_only", "No single repetitions in JSON or CSV",
               options.file.aggregates_only);
  flags.toggle("--benchmark_display_aggregates_only", "The same, on stdout alone",
               options.display.aggregates_only);
  flags.value("--benchmark_time_unit", "ns|us|ms|s", "Unit of times", [&](const auto& text) {
    options.display.time_unit = options.file.time_unit = parse_time_unit(text);
  });
  flags.list("--benchmark_context", "KEY=VALUE", "Add to the JSON context",
             [&](const auto& text) { read_context(text, options.context); });
  flags.value("--benchmark_color", "auto|true|false", "Colour in the table", [&](const auto& text) {
    options.display.color = parse_color(text).value_or(options.display.color);
  });
  flags.toggle("--benchmark_counters_tabular", "No effect: the table always is", tabular);
}

}  // namespace

std::optional<Options> parse_options(const std::vector<std::string>& arguments) {
  Options options;
  options.display.color = stdout_takes_color();
  options.timing.min_seconds = not_given;
  std::optional<SweepKind> sweep;
  bool dry_run = false;
  bool tabular = false;

  Flags flags("saturate",
              "Measures how close reductions, copies, fills and transfers come to the spec peak.",
              examples);
  add_own_flags(flags, options, sweep);
  add_timing_flags(flags, options.timing, dry_run);
  flags.value(turn_protocol::flag, "SOCKET", "For compare_results: time samples on request",
              [&](const auto& text) { options.turn_socket = parse_number(text, 0, max_count); });
  add_output_flags(flags, options, tabular);
  if (!flags.parse(arguments)) return std::nullopt;

  Selection& rows = options.selection;
  Timing& timing = options.timing;
  if (sweep) rows.sweep = sweep->sweep;
  if (sweep && rows.filter.empty()) rows.filter = sweep->filter;
  if (timing.min_seconds == not_given)
    timing.min_seconds = sweep ? sweep->min_seconds : Timing().min_seconds;
  rows.rank = find_rank();
  options.file_name = own_file_name(options.file_name, rows.rank.value_or(Rank()));
  options.display.aggregates_only |= options.file.aggregates_only;
  if (dry_run) timing = {.iterations = 1, .repetitions = 1, .counters = timing.counters};
  return options;
}

}  // namespace saturate
