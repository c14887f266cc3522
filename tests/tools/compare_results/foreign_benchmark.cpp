// A Google Benchmark program that knows nothing of saturate. It makes up its times, so that the
// tests' verdicts do not depend on the machine: SCALE multiplies one row's, BYTES, HITS and
// ITERATIONS are that row's, FAULT breaks another, EXTRA names a third, PAUSING adds one that
// sleeps, and BANNER comes before all.

#include <benchmark/benchmark.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <string>

namespace {

std::string variable(const char* name, const char* otherwise) {
  const char* const value = std::getenv(name);
  return value == nullptr ? otherwise : value;
}

void take(benchmark::State& state, double scale) {
  while (state.KeepRunning()) state.SetIterationTime(0.01 * scale);
}

void scaled(benchmark::State& state) {
  take(state, std::stod(variable("SCALE", "1")));
  if (const long bytes = std::stol(variable("BYTES", "0")); bytes > 0)
    state.SetBytesProcessed(state.iterations() * bytes);
  if (const std::string hits = variable("HITS", ""); !hits.empty())
    state.counters["hits"] = std::stod(hits);
}

void fragile(benchmark::State& state) {
  const std::string fault = variable("FAULT", "");
  if (fault == "crash") std::raise(SIGKILL);
  if (fault == "hang") pause();
  if (fault == "error") return state.SkipWithError("it broke");
  take(state, 1);
}

void pausing(benchmark::State& state) {
  while (state.KeepRunning()) usleep(30'000);
}

}  // namespace

int main(int argc, char** argv) {
  std::fputs(variable("BANNER", "A banner, which is not the name of a row\n").c_str(), stdout);
  auto* const first =
      benchmark::RegisterBenchmark("BM_scaled<a[1], (b+c)*>", scaled)->UseManualTime();
  if (const int count = std::stoi(variable("ITERATIONS", "0")); count > 0) first->Iterations(count);
  if (!variable("PAUSING", "").empty())
    benchmark::RegisterBenchmark("BM_pausing", pausing)->UseRealTime();
  benchmark::RegisterBenchmark("BM_fragile", fragile)->UseManualTime();
  benchmark::RegisterBenchmark(variable("EXTRA", "BM_extra").c_str(), take, 1.0)->UseManualTime();
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 1;
  benchmark::RunSpecifiedBenchmarks();
}
