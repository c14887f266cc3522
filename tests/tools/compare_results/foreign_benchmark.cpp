// A Google Benchmark program that knows nothing of saturate. It makes up its times, so that the
// tests' verdicts do not depend on the machine: SCALE multiplies one row's, and FAULT breaks
// another.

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

void fragile(benchmark::State& state) {
  const std::string fault = variable("FAULT", "");
  if (fault == "crash") std::raise(SIGKILL);
  if (fault == "hang") pause();
  if (fault == "error") return state.SkipWithError("it broke");
  take(state, 1);
}

}  // namespace

int main(int argc, char** argv) {
  std::puts("A banner, which is not the name of a row");
  benchmark::RegisterBenchmark("BM_scaled<a[1], (b+c)*>", take, std::stod(variable("SCALE", "1")))
      ->UseManualTime();
  benchmark::RegisterBenchmark("BM_fragile", fragile)->UseManualTime();
  benchmark::RegisterBenchmark(variable("EXTRA", "BM_extra").c_str(), take, 1.0)->UseManualTime();
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 1;
  benchmark::RunSpecifiedBenchmarks();
}
