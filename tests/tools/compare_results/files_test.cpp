#include <cmath>

#include "tests/support/result_files.hpp"

namespace saturate::test {
namespace {

Outcome compare(const std::string& before, const std::string& after,
                const std::string& flags = "--format=json") {
  const Folder folder;
  folder.write("old run.json", before);
  folder.write("new run.json", after);
  return shell("chmod +x *; compare_results 'old run.json' <(cat 'new run.json') " + flags, folder);
}

TEST(CompareFiles, GivesEveryVerdict) {
  const Outcome outcome = compare(
      result_file({steady("slower", 100), steady("faster", 100), steady("near", 100),
                   steady("noisy", 100), steady("gone", 1), steady("breaks", 1), failing("mended"),
                   steady("vanishes", 1)}),
      result_file({steady("slower", 0.125, R"(, "time_unit": "us")"), steady("faster", 80),
                   steady("near", 104), repetitions("noisy", {60, 110, 220}), steady("added", 1),
                   failing("breaks"), steady("mended", 1), repetitions("vanishes", {0})}));
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(verdicts_of(outcome), (Verdicts{{"slower", "regressed"},
                                            {"faster", "improved"},
                                            {"near", "unchanged"},
                                            {"noisy", "unconfirmed"},
                                            {"gone", "missing"},
                                            {"added", "new"},
                                            {"breaks", "failed"},
                                            {"mended", "new"},
                                            {"vanishes", "unconfirmed"}}));
  auto rows = records_of(outcome.out);
  EXPECT_NEAR(rows["slower"]["time_change"].asDouble(), 0.25, 1e-9);
  // t(8) at 2.5%, times the error of a difference of two means of five
  EXPECT_NEAR(rows["slower"]["interval_95"][1].asDouble(), 1.25 * (1 + 2.306 * 0.001) - 1, 1e-5);
  EXPECT_TRUE(rows["breaks"]["time_change"].isNull());
  EXPECT_NEAR(parse_json(outcome.out)["geomean_time_change"].asDouble(),
              std::pow(1.25 * 0.8 * 1.04 * std::cbrt(0.6 * 1.1 * 2.2), 0.25) - 1, 1e-5);
}

TEST(CompareFiles, FailsOnlyForWhatGotWorse) {
  const std::string before = result_file({steady("a", 100), failing("b"), steady("c", 1)});
  const auto status = [&](const std::vector<std::string>& after, const char* flags = "") {
    return compare(before, result_file(after), flags).status;
  };
  EXPECT_EQ(status({steady("a", 50), failing("b")}), 0);
  EXPECT_EQ(status({steady("a", 100), failing("c")}), 1);
  EXPECT_EQ(status({steady("a", 100), failing("d")}), 1);
  EXPECT_EQ(status({steady("a", 104)}), 0);
  EXPECT_EQ(status({steady("a", 104)}, "--threshold=' 3.5 %'"), 1);
  EXPECT_EQ(status({steady("a", 200), steady("c", 1)}, "--filter=-a"), 0);
}

TEST(CompareFiles, TrustsOneSampleOnlyIfItIsTwiceAsSlow) {
  const auto file = [](double a, double b, double c) {
    return result_file({repetitions("a", {a}), repetitions("b", {b}), repetitions("c", {c})});
  };
  const Outcome outcome = compare(file(30, 30, 30), file(59, 60, 3));
  EXPECT_EQ(verdicts_of(outcome),
            (Verdicts{{"a", "unconfirmed"}, {"b", "regressed"}, {"c", "unconfirmed"}}));
  EXPECT_THAT(compare(file(1, 1, 1), file(1, 1, 1), "").out, HasSubstr("--benchmark_repetitions"));
}

TEST(CompareFiles, LetsNoGrossSlowdownPassForWantOfRepetitions) {
  const std::string before = result_file({repetitions("a", {100, 101})});
  EXPECT_EQ(compare(before, result_file({repetitions("a", {900, 1000})})).status, 1);
  EXPECT_EQ(compare(before, result_file({repetitions("a", {100, 1000})})).status, 0);
}

TEST(CompareFiles, JudgesAggregatesAloneAndDespiteASpike) {
  const auto aggregates = [](double mean, double deviation) {
    const auto record = [](const char* statistic, double time) {
      return fmt::format(R"({{"name": "a_{0}", "run_name": "a", "run_type": "aggregate",
          "aggregate_name": "{0}", "repetitions": 10, "real_time": {1}}})",
                         statistic, time);
    };
    return result_file({record("mean", mean), record("stddev", deviation), record("cv", 0.01)});
  };
  EXPECT_EQ(verdicts_of(compare(aggregates(100, 1), aggregates(110, 1)))["a"], "regressed");
  EXPECT_EQ(verdicts_of(compare(aggregates(100, 1), aggregates(110, 30)))["a"], "unconfirmed");
  const auto spiked = [](double time) {
    return result_file({steady("a", time), steady("a", time), repetitions("a", {900})});
  };
  EXPECT_EQ(verdicts_of(compare(aggregates(100, 1), spiked(100)))["a"], "unchanged");
  EXPECT_EQ(verdicts_of(compare(aggregates(100, 1), spiked(110)))["a"], "regressed");
}

TEST(CompareFiles, RefusesOtherHardwareButNotOtherHostsOrIndices) {
  const auto file = [](const char* cpu, int cache, const char* gpus, int device) {
    return result_file(
        {steady(fmt::format("sum/device:{}/real_time", device), 1)},
        fmt::format(R"("host_name": "host {2}", "mhz_per_cpu": {2}, "cpu_model": "{0}",
                           "caches": [{{"level": 3, "size": {1}}}], "gpus": [{3}])",
                    cpu, cache, device, gpus));
  };
  const char* const both = R"({"name": "T4"}, {"name": "H100"})";
  const std::string before = file("Milan", 1024, R"({"name": "H100"})", 0);
  EXPECT_EQ(verdicts_of(compare(before, file("Milan", 1024, both, 1))),
            (Verdicts{{"sum/device:1/real_time", "unchanged"}}));
  for (const auto& [after, cause] : {std::pair{file("Rome", 1024, both, 1), "Milan against Rome"},
                                     {file("Milan", 2048, both, 1), "L3 1 KiB against L3 2 KiB"},
                                     {file("Milan", 1024, both, 0), "H100 against T4"}}) {
    const Outcome refused = compare(before, after);
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, HasSubstr(cause));
    const Outcome allowed = compare(before, after, "--allow-different-hardware");
    EXPECT_EQ(allowed.status, 0);
    EXPECT_THAT(allowed.out, HasSubstr(cause));
  }
}

TEST(CompareFiles, ShowsBandwidthAndKeepsNamesAsText) {
  const auto file = [](double time) {
    return result_file({repetitions(
        R"(a|b`<i>\n\u001b[2J)", {time, time},
        fmt::format(R"(, "bytes_per_second": {}, "peak_bytes_per_second": 1e11)", 5e12 / time))});
  };
  EXPECT_THAT(lines_of(compare(file(100), file(125), "--format=Markdown").out),
              testing::Contains("| `` a\\|b`<i>  [2J `` | 50.0 GB/s | 40.0 GB/s | 50.0% to 40.0% | "
                                "+25.0% | +25.0% to +25.0% | regressed |"));
  EXPECT_THAT(compare(file(100), file(125), "").out, HasSubstr("\na|b`<i>  [2J  50.0 GB/s"));
}

TEST(CompareFiles, ReadsWhatSaturateWrites) {
  const Outcome outcome = shell(
      "saturate --size=4KiB --threads=1 --benchmark_filter=cpu/libc --benchmark_min_time=9x "
      "--benchmark_out=a.json >/dev/null && compare_results a.json a.json --format=json");
  EXPECT_EQ(verdicts_of(outcome),
            (Verdicts{{"memcpy/cpu/libc/4KiB/threads:1/real_time", "unchanged"},
                      {"fill/cpu/libc/4KiB/threads:1/real_time", "unchanged"}}));
}

TEST(CompareFiles, RefusesBadUsageInOneLine) {
  const Folder folder;
  folder.write("a", result_file({steady("one", 1)}));
  folder.write("b", result_file({steady("other", 1)}));
  folder.write("empty", "");
  for (const auto& [arguments, cause] : {std::pair{"", "give OLD and NEW"},
                                         {"a", "give NEW too"},
                                         {"a a a", "give OLD and NEW"},
                                         {"a b", "'a' and 'b' have no row in common"},
                                         {"a empty", "'empty': it is empty"},
                                         {"a absent", "'absent': No such file"},
                                         {"a .", "it is a folder"},
                                         {"a /bin/true", "only with another"},
                                         {"a a -- --size=1", "no arguments"},
                                         {"a a --filter=x", "that matches 'x'"},
                                         {"a a --filter='('", "regular expression"},
                                         {"a a --threshold=0.5", "percent sign"},
                                         {"a a --threshold=-1%", "--threshold"},
                                         {"a a --budget=0s", "more than 0"},
                                         {"a a --format=xml", "not one of"}}) {
    expect_refusal(std::string("compare_results ") + arguments, cause, folder);
  }
}

}  // namespace
}  // namespace saturate::test
