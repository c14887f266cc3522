// Requirements, sweeps and rows with several GPUs.

#include "common/analysis/findings/findings.hpp"
#include "common/analysis/verdicts/requirement.hpp"
#include "common/record/importer.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/machines.hpp"
#include "tests/support/shell.hpp"

namespace saturate::test {
namespace {

const std::string one_row =
    "saturate --benchmark_filter=fill/cpu/libc --threads=1 --size=4KiB --benchmark_min_time=3x ";

TEST(Require, TurnsARunIntoAPassOrAFail) {
  const Outcome pass = shell(one_row + "--require='libc >= 1 B/s' --require='(a|b){1,2}>=8bit/s'");
  EXPECT_EQ(pass.status, 0);
  EXPECT_THAT(pass.out, HasSubstr("PASS libc >= 1 B/s"));
  const Outcome fail =
      shell(one_row + "--require='libc>=1B/s' --require='fill>=999TB/s' --benchmark_format=json");
  EXPECT_EQ(fail.status, 1);
  EXPECT_THAT(fail.err, HasSubstr("'fill>=999TB/s' is not met"));
  const Parsed verdicts = Parsed(fail.out)["context"]["requirements"];
  EXPECT_EQ(verdicts[0]["met"], true);
  EXPECT_EQ(verdicts[1]["met"], false);
}

TEST(Require, JudgesSaturation) {
  const std::string command =
      "HWLOC_SYNTHETIC='" + tiny_topology + "' " + one_row + "--require='libc>=80 %' --peak=host:";
  EXPECT_EQ(shell(command + "1B/s").status, 0);
  EXPECT_EQ(shell(command + "999TB/s").status, 1);
}

TEST(Require, BoundsTheTimeOfALoad) {
  const std::string command =
      "saturate --benchmark_filter=latency --size=4KiB --benchmark_min_time=3x --require=";
  EXPECT_EQ(shell(command + "'chase <= 1 S'").status, 0);
  const Outcome fail = shell(command + "'chase<=0.01ns'");
  EXPECT_EQ(fail.status, 1);
  EXPECT_THAT(fail.out, testing::ContainsRegex("FAIL chase<=0.01ns.* [0-9.]+ [nu]s"));
}

TEST(Require, RefusesBeforeTheRunWhatItCouldNotJudge) {
  for (const auto& [requirement, cause] : {std::pair{"reduce>=1GB/s", "matches no row"},
                                           {"libc>=80%", "fits in L1"},
                                           {"libc>=105Gb/s", "bits or bytes"},
                                           {"libc>=80", "not a rate"},
                                           {"libc>80%", "not of the form"},
                                           {"libc<=80%", "does not end in s"},
                                           {"libc>=5ns", "not a rate"},
                                           {"(>=80%", "regular expression"}}) {
    const Outcome outcome = shell(fmt::format("{}--require='{}'", one_row, requirement));
    EXPECT_EQ(outcome.status, 2) << requirement;
    EXPECT_EQ(outcome.out, "");
    EXPECT_THAT(lines_of(outcome.err), ElementsAre(HasSubstr(cause)));
  }
}

TEST(Require, HoldsADuplexRowToItsSlowerDirection) {
  std::vector<Record> rows{{.row = import_row("memcpy/duplex/x/1GiB/real_time"),
                            .bytes_per_second = 63e9,
                            .samples = {{.counters = {{h2d_rate, 13e9}, {d2h_rate, 50e9}}}}}};
  EXPECT_TRUE(Requirement("duplex>=104Gbit/s").judge(rows).at(0).met);
  EXPECT_FALSE(Requirement("duplex>=105Gbit/s").judge(rows).at(0).met);
  rows[0].error = "wrong result";
  EXPECT_FALSE(Requirement("duplex>=1B/s").judge(rows).at(0).met);
}

/// 1 MiB takes as long as the fixed cost of 20 us.
saturate::Run transfers_counting(double bytes_per_byte) {
  saturate::Run run{.sweep = "size"};
  for (std::size_t size = 4 * KiB; size <= 1024 * GiB; size *= 4) {
    const auto bytes = static_cast<double>(size);
    const double seconds = 20e-6 * (1 + bytes / MiB);
    run.records.push_back({.row = import_row(fmt::format("memcpy/duplex/x/{}B/real_time", size)),
                           .seconds = seconds,
                           .bytes_per_second = bytes_per_byte * bytes / seconds});
  }
  return run;
}

TEST(SizeSweep, GivesTheFixedCostOfWorkThatDeclaresItsOwnBytes) {
  EXPECT_THAT(findings_of(transfers_counting(2)), ElementsAre(HasSubstr("fixed cost 20.0 us")));
}

TEST(SizeSweep, GivesTheFixedCostAndTheSizesForHalfAndNineTenths) {
  EXPECT_THAT(findings_of(transfers_counting(1)),
              ElementsAre(testing::MatchesRegex("memcpy/duplex/x: fixed cost 20.0 us; 50% at (1 "
                                                "M|1024 K)iB and 90% at 9 MiB of 52.4 GB/s")));
}

TEST(IntensitySweep, CountsItsFlops) {
  const Outcome outcome = shell(
      "saturate --sweep=intensity --benchmark_filter='cpu.*byte:16/' --size=64KiB "
      "--benchmark_dry_run --threads=1 --benchmark_format=json");
  const Parsed record = records_of(outcome.out)
                            .at("intensity/cpu/fma/f32/64KiB/flop_per_byte:16/threads:1/real_time");
  EXPECT_NEAR(record["flop_per_second"].number() / record["bytes_per_second"].number(), 16, 1e-6);
  EXPECT_THAT(Parsed(outcome.out)["context"]["findings"][0].text(), HasSubstr("GFLOP/s"));
  EXPECT_EQ(shell("saturate --sweep=intensity --type=i32").status, 2);
}

TEST(SeveralGpus, RunAloneThenAtOnceThenInPairs) {
  if (this_machine().gpus.devices.empty()) GTEST_SKIP() << this_machine().gpus.why_none;
  const Outcome outcome = shell(
      "saturate --device=0,0 --benchmark_filter='h2d|d2h|duplex|peer' --size=3000001 --offset=3 "
      "--benchmark_min_time=2x "
      "--benchmark_repetitions=2 --benchmark_enable_random_interleaving --benchmark_format=json");
  EXPECT_EQ(outcome.status, 0) << outcome.out;
  const auto records = records_of(outcome.out);
  for (const auto& [row, copies] : {std::pair{"h2d/staged", 2},
                                    {"d2h/managed", 2},
                                    {"duplex/engines", 4},
                                    {"peer/runtime", 1}}) {
    const Parsed& record =
        records.at(fmt::format("memcpy/{}/3000001B/offset:3/device:0,0/real_time", row));
    EXPECT_NEAR(record["bytes_per_second"].number() * record["real_time"].number() * 1e-9,
                copies * 3000001, 1)
        << row;
  }
  for (const char* devices : {"0", "0,0"}) {
    const Parsed& record = records.at(
        fmt::format("memcpy/duplex/engines/3000001B/offset:3/device:{}/real_time", devices));
    EXPECT_NEAR(record[h2d_rate].number() + record[d2h_rate].number(),
                record["bytes_per_second"].number(), 1e3);
  }
}

}  // namespace
}  // namespace saturate::test
