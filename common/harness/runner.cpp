#include "common/harness/runner.hpp"

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <sstream>
#include <utility>

#include "common/base/interrupt.hpp"
#include "common/harness/calls.hpp"
#include "common/harness/neighbours.hpp"
#include "common/harness/together.hpp"

namespace saturate {
namespace {

constexpr const char* rate_counter = "bytes_per_second";
constexpr const char* seconds_counter = "seconds";  // stands in for the library's real time

void add_counters(const std::map<std::string, double>& figures, benchmark::State& state) {
  for (const auto& [name, value] : figures) state.counters[name] = value;
}

/// What the rows of one group share while they are measured.
struct Bench {
  const Group& group;
  Stage& stage;
  const Counters* counters;
  const Nvml& nvml;
  const Runner::OnStart& on_start;
  std::string& gpu_lost_in;
};

/// One row while it is measured. Google Benchmark calls it for every probe and repetition.
class Measurement {
 public:
  Measurement(const Variant& variant, const Bench& bench)
      : row{&variant, bench.group.config,
            find_ceiling(bench.group, variant.about, bench.stage.machine())},
        bench_(bench),
        neighbours_(bench.stage.machine(), bench.group, bench.nvml) {}

  void operator()(benchmark::State& state) {
    bool loop_ended = false;
    attempt([&] {
      Workload& workload = checked_workload();
      workload.begin();
      // The counts of a row with resets would include those.
      const Counters* const counters = workload.needs_reset() ? nullptr : bench_.counters;
      neighbours_.before_calls();
      const auto before = counters != nullptr ? counters->read() : Counters::Reading();
      const double seconds = time_calls(workload, [&] { return state.KeepRunningBatch(batch_); });
      loop_ended = true;
      if (counters != nullptr) {
        const auto calls = static_cast<double>(state.iterations());
        add_counters(per_call(before, counters->read(), calls), state);
      }
      // At once, while the GPU is as the calls have left it.
      if (bench_.counters != nullptr)
        add_counters(bench_.counters->read_clocks(row.config.devices), state);
      Figures figures = workload.end();
      neighbours_.after_calls();
      neighbours_.look_at_gpus();
      // Not PauseTiming, with which a short call and a long reset would repeat for minutes.
      if (!figures.seconds && workload.needs_reset()) figures.seconds = seconds;
      record(figures, state);
      row.relative_error = std::max(row.relative_error, workload.relative_error());
    });
    if (!loop_ended) skip_rest(state);
  }

  /// Comes right after the last repetition.
  void finish() {
    row.disturbance = neighbours_.disturbance();
    attempt([&] { check_after_timing(*workload_); });
  }

  Row row;
  bool cut_short = false;

 private:
  /// Does a step of a row that is still in order, and notes how it ends.
  template <class Step>
  void attempt(const Step& step) {
    if (row.error || cut_short) return;
    try {
      step();
    } catch (const Interrupted&) {
      cut_short = true;
    } catch (const std::exception& error) {
      row.error = error.what();
      if (bench_.gpu_lost_in.empty() && std::ranges::any_of(row.config.devices, is_gpu_lost))
        bench_.gpu_lost_in = row_name(*row.variant, row.config);
    }
  }

  Workload& checked_workload() {
    throw_if_interrupted();
    if (!row.config.devices.empty() && !bench_.gpu_lost_in.empty()) {
      throw std::runtime_error(fmt::format(
          "not measured: CUDA is unusable since the fault in {}; a filter can leave that out",
          bench_.gpu_lost_in));
    }
    if (!workload_) {
      if (bench_.on_start) bench_.on_start(row_name(*row.variant, row.config));
      workload_ = set_up(*row.variant, bench_.stage);
      batch_ = static_cast<benchmark::IterationCount>(workload_->calls_per_run());
      row.method = workload_->method;
      row.ceiling =
          find_ceiling(bench_.group, row.variant->about, bench_.stage.machine(), *workload_);
      workload_->check();
    }
    return *workload_;
  }

  void record(const Figures& figures, benchmark::State& state) const {
    const auto record_rate = [&](const char* name, double per_call) {
      state.counters[name] =
          figures.seconds
              ? benchmark::Counter(per_call / *figures.seconds)
              : benchmark::Counter(per_call, benchmark::Counter::kIsIterationInvariantRate);
    };
    const auto bytes = static_cast<double>(workload_->bytes().value_or(bench_.group.bytes()));
    record_rate(rate_counter, bytes);
    if (const auto intensity = row.config.flop_per_byte) record_rate(flop_rate, bytes * *intensity);
    if (figures.seconds) state.counters[seconds_counter] = *figures.seconds;
    add_counters(figures.rates, state);
  }

  /// The library's statistics need every repetition to report the same number of iterations, which
  /// rules out SkipWithError in a later one.
  void skip_rest(benchmark::State& state) const {
    if (const auto left = state.max_iterations - state.iterations(); left > 0) {
      state.KeepRunningBatch((left + batch_ - 1) / batch_ * batch_);
    }
    state.KeepRunning();
  }

  const Bench& bench_;
  Neighbours neighbours_;
  benchmark::IterationCount batch_ = 1;
  std::unique_ptr<Workload> workload_;
};

/// Hands each run to the row that it belongs to.
class Collector : public benchmark::BenchmarkReporter {
 public:
  explicit Collector(std::vector<Measurement>& measurements) : measurements_(measurements) {}

  bool ReportContext(const Context& /*context*/) override { return true; }

  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      Measurement& measurement = measurements_.at(static_cast<std::size_t>(run.family_index));
      Row& row = measurement.row;
      // The library reports a row's repetitions together, as soon as the last is done.
      if (run.run_type == Run::RT_Iteration && run.repetition_index == 0) measurement.finish();
      if (row.error) continue;
      if (run.run_type == Run::RT_Iteration) {
        row.repetitions.push_back(sample_of(run));
      } else {
        row.statistics[run.aggregate_name] = sample_of(run);
      }
    }
  }

 private:
  static Sample sample_of(const Run& run) {
    const bool ratio = run.aggregate_unit == benchmark::kPercentage;
    const double calls = ratio ? 1 : static_cast<double>(run.iterations);
    Sample sample{.iterations = run.iterations,
                  .real_seconds = run.real_accumulated_time / calls,
                  .cpu_seconds = run.cpu_accumulated_time / calls};
    for (const auto& [name, counter] : run.counters) {
      if (name == rate_counter) {
        sample.bytes_per_second = counter.value;
      } else if (name == seconds_counter) {
        sample.real_seconds = counter.value;
      } else {
        sample.counters[name] = counter.value;
      }
    }
    return sample;
  }

  std::vector<Measurement>& measurements_;
};

void register_with(const Timing& timing, Measurement& measurement) {
  const std::string name = row_name(*measurement.row.variant, measurement.row.config);
  auto* const benchmark = benchmark::RegisterBenchmark(
      name.c_str(), [&measurement](benchmark::State& state) { measurement(state); });
  benchmark->UseRealTime()->Repetitions(timing.repetitions);
  if (timing.iterations) {
    benchmark->Iterations(*timing.iterations);
  } else {
    benchmark->MinTime(timing.min_seconds);
  }
}

}  // namespace

Runner::Runner(const Machine& machine, Timing timing)
    : machine_(machine), timing_(std::move(timing)) {
  if (timing_.counters) counters_.emplace(machine.gpus);
  // The library reads the BENCHMARK_* variables too, so what we handle ourselves is turned off.
  std::vector<std::string> flags{
      fmt::format("--benchmark_min_warmup_time={}", timing_.warmup_seconds),
      fmt::format("--benchmark_enable_random_interleaving={}", timing_.interleave),
      fmt::format("--benchmark_perf_counters={}", timing_.perf_counters),
      fmt::format("--v={}", timing_.verbosity),
      "--benchmark_min_time=",
      "--benchmark_dry_run=false",
      "--benchmark_list_tests=false",
      "--benchmark_report_aggregates_only=false",
      "--benchmark_display_aggregates_only=false",
      "--benchmark_out=",
      "--benchmark_out_format=json",
      "--benchmark_format=json",
      "--benchmark_time_unit=ns",
      "--benchmark_color=false"};
  static std::string program = "saturate";  // the library keeps the pointer
  std::vector<char*> arguments{program.data()};
  for (std::string& flag : flags) arguments.push_back(flag.data());
  int count = static_cast<int>(arguments.size());
  arguments.push_back(nullptr);
  benchmark::Initialize(&count, arguments.data());
}

std::vector<Row> Runner::measure(const Group& group, const OnStart& on_start) {
  Stage stage(machine_, group.config);
  const Bench bench{group, stage, counters(), nvml_, on_start, gpu_lost_in_};
  std::vector<Measurement> measurements;
  measurements.reserve(group.variants.size());
  for (const Variant* variant : group.variants) measurements.emplace_back(*variant, bench);
  for (Measurement& measurement : measurements) register_with(timing_, measurement);
  Collector collector(measurements);
  benchmark::RunSpecifiedBenchmarks(&collector, ".");
  benchmark::ClearRegisteredBenchmarks();

  const std::string shortfall = link_shortfall(group, machine_);
  std::vector<Row> rows;
  for (Measurement& measurement : measurements) {
    measurement.row.link_shortfall = shortfall;
    if (!measurement.cut_short) rows.push_back(std::move(measurement.row));
  }
  return rows;
}

std::string Runner::empty_report() {
  std::ostringstream text;
  benchmark::JSONReporter reporter;
  reporter.SetOutputStream(&text);
  reporter.ReportContext({});
  reporter.Finalize();
  return text.str();
}

}  // namespace saturate
