// The sweeps over sizes, threads, nodes and odd sizes, and the families outside the default run.

#include <cmath>
#include <functional>

#include "common/analysis/findings/findings.hpp"
#include "common/harness/ceiling.hpp"
#include "common/harness/last_cache.hpp"
#include "common/harness/plan.hpp"
#include "common/record/result_file.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/machines.hpp"
#include "tests/support/shell.hpp"
#include "tests/support/variants.hpp"

namespace saturate::test {
namespace {

using Model = std::function<double(const Axes&)>;

/// The rows that a sweep plans, with the GB/s that a model gives them.
saturate::Run modelled(const Selection& selection, const Machine& machine, const Model& model) {
  saturate::Run run{.sweep = selection.sweep};
  const std::vector<Group> plan = make_plan(selection, machine);
  for (const auto& [name, group, variant] : rows_of(plan)) {
    Record& record = run.records.emplace_back(blank_record(*variant, group->axes, machine));
    record.bytes_per_second = 1e9 * model(group->axes);
    record.seconds =
        static_cast<double>(variant->family.bytes(group->axes)) / *record.bytes_per_second;
  }
  return run;
}

TEST(SizeSweep, GivesEachLevelsPlateau) {
  auto run = modelled({.filter = "fill/cpu/libc", .values = {{"threads", {1}}}, .sweep = "size"},
                      made_up_machine(), [](const Axes& axes) {
                        const std::size_t size = axes.size();
                        if (size <= 32 * KiB) return size == 4 * KiB ? 150 : 200;
                        if (size <= 512 * KiB) return size == 64 * KiB ? 130 : 100;
                        return size < 32 * MiB ? 50 : size < 128 * MiB ? 30 : 20;
                      });
  EXPECT_THAT(findings_of(run),
              ElementsAre("fill/cpu/libc, threads:1: L1 200.0 GB/s up to 32 KiB, L2 100.0 GB/s up "
                          "to 512 KiB, L3 50.0 GB/s up to 16 MiB, DRAM 20.0 GB/s"));
}

TEST(SizeSweep, TakesTheLastCachesLabelOffRowsThatAreNoFasterThanMemory) {
  const Machine machine = made_up_machine();
  const std::vector<Group> plan = make_plan({.filter = "latency/cpu"}, machine);
  std::vector<std::size_t> measured;
  LastCache last_cache(machine, plan, [&](const Group& group) {
    Record record = blank_record(*group.variants.front(), group.axes, machine);
    const std::size_t size = measured.emplace_back(group.axes.size());
    record.seconds = size <= 32 * KiB    ? 1e-9
                     : size <= 256 * KiB ? 4e-9
                     : size <= 4 * MiB   ? 15e-9
                                         : 100e-9;
    record.bytes_per_second = 64 / record.seconds;
    return std::vector{record};
  });
  std::vector<Record> records;
  for (const Group& group : plan) records.append_range(last_cache.records_of(group));
  EXPECT_EQ(measured.size(), plan.size());
  for (const Record& record : records)
    EXPECT_EQ(record.ceiling.cache.empty(), record.axes().size() > 4 * MiB) << record.name();
  EXPECT_THAT(
      findings_of({.records = records}),
      ElementsAre(
          "latency/cpu/chase, threads:1: L1 1.00 ns up to 32 KiB, L2 4.00 ns up to 256 KiB, "
          "L3 15.0 ns up to 4 MiB, DRAM 100.0 ns"));
  std::ranges::find(records, 512 * KiB, [](auto& own) { return own.axes().size(); })->ceiling = {};
  EXPECT_THAT(findings_of({.records = records}),
              ElementsAre(testing::EndsWith("256 KiB, L3 15.0 ns up to 4 MiB, DRAM 100.0 ns")));
}

TEST(LoadSweep, GivesTheIdleLatencyTheKneeAndTheFullLoad) {
  auto run = modelled({.filter = "loaded/cpu", .sweep = "load"}, made_up_machine(),
                      [](const Axes&) { return 1; });
  for (Record& record : run.records) {
    const double load = *record.axes().number<double>("load");
    record.seconds =
        1e-9 * (load == 20 ? 130 : 100 + std::max(load - 60, 0.0) * 2 - (load == 70 ? 5 : 0));
    record.samples = {{.counters = {{load_rate, 2e9 * load}}}};
  }
  EXPECT_THAT(findings_of(run), ElementsAre(testing::EndsWith(
                                    ": 100.0 ns idle; the knee is at 115.0 ns beside 140.0 GB/s; "
                                    "180.0 ns beside 200.0 GB/s at the fullest load")));
}

TEST(PieceSweep, TellsFromWhichPieceRandomAccessCostsLittle) {
  auto run =
      modelled({.filter = "gather/cpu/custom", .sweep = "piece"}, made_up_machine(),
               [](const Axes& axes) { return std::min<std::size_t>(axes.at("piece") / 3, 95); });
  for (Record& record : run.records) record.ceiling.attainable = 100e9;
  EXPECT_THAT(findings_of(run),
              ElementsAre(testing::EndsWith("75% of attainable at piece 256 to 4096")));
}

TEST(Patterns, CountTheirUsefulBytesAlone) {
  const auto bytes = [](const char* variant, const char* axis, std::size_t value) {
    return variant_named(variant)->family.bytes({{"size", MiB}, {"type", "i32"}, {axis, value}});
  };
  EXPECT_EQ(bytes("stride/cpu/loop", "stride", 16), MiB / 4);
  EXPECT_EQ(bytes("stride/cpu/loop", "stride", 4096), MiB / 128 * 4);
  EXPECT_EQ(bytes("gather/cpu/loop", "piece", 8), MiB / 64 * (2 * 8 + 4));
  EXPECT_EQ(bytes("scatter/cpu/loop", "piece", 256), 2 * MiB + MiB / 256 * 4);
  EXPECT_EQ(bytes("mix/cpu/custom", "writes", 25), MiB);
}

TEST(SizeSweep, TellsTheRateOfAGpusCacheApartFromItsLaunch) {
  if (!build_has_cuda()) GTEST_SKIP() << "this build has no CUDA";
  auto run = modelled({.filter = "fill/gpu/custom", .sweep = "size"}, made_up_gpu_machine(),
                      [](const Axes& axes) {
                        const auto size = static_cast<double>(axes.size());
                        return size / (10'000 + size / (size < 50 * MiB ? 6000 : 3000));
                      });
  EXPECT_THAT(findings_of(run).front(),
              HasSubstr("L2 2152.0 GB/s (5999.3 without the fixed cost), GPU memory 2979.2 GB/s"));
}

TEST(SizeSweep, LetsThreadsWorkApartOnSmallSizesAndStillChecksThem) {
  const Outcome outcome = shell(
      "saturate_faulty --sweep=size --threads=3 --benchmark_min_time=1x --benchmark_repetitions=2 "
      "--benchmark_filter='reduce/cpu/(right|drops_one)/f32/12KiB' --benchmark_format=json");
  EXPECT_EQ(outcome.status, 1);
  auto records = records_of(outcome.out);
  const Parsed right = records["reduce/cpu/right/f32/12KiB/threads:3/passes:4096/real_time"];
  EXPECT_EQ(right["iterations"], 4096);
  EXPECT_NEAR(right["bytes_per_second"].number() * right["real_time"].number() * 1e-9, 12 * KiB, 1);
  EXPECT_EQ(
      records["reduce/cpu/drops_one/f32/12KiB/threads:3/passes:4096/real_time"]["error_occurred"],
      true);
}

TEST(ThreadSweep, TellsHowManyReachNineTenthsOfTheBest) {
  std::vector<int> counts;
  auto run = modelled({.filter = "fill/cpu/libc", .values = {{"size", {GiB}}}, .sweep = "threads"},
                      made_up_machine(), [&](const Axes& axes) {
                        const int threads = counts.emplace_back(axes.threads().value());
                        return std::min(10 * threads, threads == 16 ? 88 : 85);
                      });
  EXPECT_THAT(counts, ElementsAre(1, 2, 3, 4, 6, 8, 12, 16, 24, 32));
  EXPECT_THAT(
      findings_of(run),
      ElementsAre("fill/cpu/libc, 1GiB: best 88.0 GB/s with 16 of 32 threads, 8.80 times the rate "
                  "of 1; 90% of that takes 8"));
}

TEST(PieceSweep, TellsTheCliffsAndWhichMethodToUse) {
  if (!build_has_cuda()) GTEST_SKIP() << "this build has no CUDA";
  auto run = modelled({.filter = "batch/h2d/(loop|custom)", .sweep = "piece"},
                      made_up_gpu_machine(), [](const Axes& /*axes*/) { return 50; });
  for (Record& record : run.records) {
    const auto piece = static_cast<double>(record.axes().number("piece").value());
    if (record.row->variant == "loop") record.bytes_per_second = piece / (2e-6 + piece / 56e9);
  }
  EXPECT_THAT(
      findings_of(run),
      ElementsAre(
          AllOf(testing::StartsWith("batch/h2d/loop, GPU 0: best 54.5 GB/s at piece 4194304"),
                testing::EndsWith("; under half its best at piece 512 to 65536")),
          testing::EndsWith("; no cliff"),
          "batch/h2d, GPU 0: use custom at piece 512 to 1048576, loop at 4194304"));
}

TEST(LengthSweep, NamesEachStretchOfACliff) {
  auto run = modelled({.filter = "rows/cpu/pstl", .sweep = "length"}, made_up_machine(),
                      [](const Axes& axes) {
                        const std::size_t length = axes.number("length").value();
                        return length < 100 || length == 50257 ? 49 : 100;
                      });
  EXPECT_THAT(findings_of(run),
              ElementsAre(testing::EndsWith("under half its best at length 4 to 17 and 50257")));
}

TEST(NumaSweep, PairsEachNodesCpusWithEachNodesMemory) {
  const Machine machine = made_up_machine("pack:2 [numa] [numa] l3:1 core:4 pu:1");
  auto run = modelled({.filter = "fill/cpu/libc", .values = {{"size", {GiB}}}, .sweep = "numa"},
                      machine, [](const Axes& axes) {
                        return axes.text("cpu_node") == axes.text("memory_node") ? 100 : 40;
                      });
  EXPECT_EQ(run.records.size(), 8U);
  EXPECT_FALSE(run.records.front().ceiling.peak);
  EXPECT_THAT(machine.topology.spread(4, 2), ElementsAre(4, 5, 6, 7));
  EXPECT_THAT(findings_of(run),
              ElementsAre(HasSubstr("threads:4, CPUs of node 0: 100.0 GB/s on node 0, 40.0 GB/s on "
                                    "node 1 (40% of local)"),
                          HasSubstr("CPUs of node 2: 40.0 GB/s on node 0 (40% of local)")));
}

TEST(NumaSweep, Runs) {
  const Outcome outcome = shell(
      "HWLOC_SYNTHETIC='pack:2 [numa] core:1 pu:1' saturate --sweep=numa --size=1MiB "
      "--benchmark_filter=fill/cpu/libc --benchmark_dry_run");
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.out,
              AllOf(HasSubstr("CPUs of node 1, memory of node 0"), HasSubstr("CPUs of node 1:")));
}

TEST(NumaSweep, FailsARowWhosePagesAreOnAnotherNode) {
  if (this_machine().topology.cpu_count() < 2 ||
      shell("taskset -c 0 true && taskset -c 1 true").status != 0)
    GTEST_SKIP() << "this needs CPUs 0 and 1";
  // hwloc takes the made-up machine for this one, which has no node 999.
  const Outcome outcome = shell(
      "HWLOC_THISSYSTEM=1 HWLOC_SYNTHETIC='pack:2 [numa(indexes=0,999)] core:1 pu:1' saturate "
      "--sweep=numa --size=1MiB --benchmark_filter='fill/cpu/libc.*memory_node:999' "
      "--benchmark_dry_run");
  if (outcome.out.contains("cannot tell which NUMA node"))
    GTEST_SKIP() << "this system does not tell where pages are";
  EXPECT_EQ(outcome.status, 1) << outcome.err;
  EXPECT_THAT(outcome.out, HasSubstr("node 999 has no room"));
}

TEST(OddSweep, ReportsOnlyDipsThatComeAgain) {
  const Model real = [](const Axes& axes) { return axes.offset() == 1 ? 224 : 352; };
  auto run =
      modelled({.filter = "memcpy/cpu/libc", .sweep = "odd"}, made_up_machine(),
               [&](const Axes& axes) { return axes.size() == 768 * MiB ? 100 : real(axes); });
  recheck_dips(run.records, [&](const Row& row) { return 1e9 * real(row.axes); });
  // As a file gives it back.
  for (Record& record : run.records)
    record.samples = {{.seconds = record.seconds, .bytes_per_second = *record.bytes_per_second}};
  const Folder folder;
  folder.write("odd.json", as_json(run, {{"saturate_sweep", "odd"}}, {}));
  EXPECT_EQ(findings_of(read_result_file(folder.path() / "odd.json")), findings_of(run));
  EXPECT_THAT(
      findings_of(run),
      ElementsAre(
          testing::MatchesRegex(
              "memcpy/cpu/libc, threads:32 dips from 352.0 GB/s .88% of the peak. "
              "at .* to 224.0 GB/s .56% of the peak. at 512MiB, offset 1"),
          HasSubstr("2 of 19 rows fell below 85% of a neighbour; of the 2 deepest, 1 did")));
}

TEST(OddSweep, RunsAroundAGivenSize) {
  const Outcome outcome = shell(
      "saturate --sweep=odd --size=64KiB --benchmark_filter=reduce/cpu/tbb "
      "--type=f64 --benchmark_dry_run --benchmark_format=json");
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(records_of(outcome.out).size(), 5U);
}

TEST(TriadAndLatency, RunOnlyOnRequestAndCountTheirBytes) {
  EXPECT_THAT(
      shell("saturate --benchmark_list_tests; saturate --benchmark_list_tests "
            "--benchmark_filter=-fill")
          .out,
      AllOf(HasSubstr("memcpy/cpu/libc"), Not(HasSubstr("triad")), Not(HasSubstr("latency"))));
  const Outcome outcome = shell(
      "saturate --benchmark_filter='triad/cpu/loop|latency' --type=f64,i32 --size=8000 --threads=1 "
      "--benchmark_dry_run --benchmark_format=json");
  std::map<std::string, long> bytes;
  for (const auto& [name, record] : records_of(outcome.out)) {
    bytes[name] =
        std::lround(record["bytes_per_second"].number() * record["real_time"].number() * 1e-9);
    EXPECT_FALSE(record.has("saturation_pct"));
  }
  EXPECT_THAT(bytes,
              ElementsAre(testing::Pair("latency/cpu/chase/8kB/threads:1/real_time", 64),
                          testing::Pair("triad/cpu/loop/f64/8kB/threads:1/real_time", 24000)));
}

TEST(TriadAndLatency, CatchesAWrongTriad) {
  const auto records =
      records_of(shell("saturate_faulty --benchmark_filter='triad.*(drops|swaps)' --type=f32,f64 "
                       "--size=8000 --threads=1 --benchmark_format=json")
                     .out);
  EXPECT_EQ(records.size(), 4U);
  for (const auto& [name, record] : records)
    EXPECT_THAT(record["error_message"].text(), HasSubstr("wrong result"));
}

}  // namespace
}  // namespace saturate::test
