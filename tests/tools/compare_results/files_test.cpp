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
  EXPECT_NEAR(rows["slower"]["time_change"].number(), 0.25, 1e-9);
  // t(8) at 2.5%, times the error of a difference of two means of five
  EXPECT_NEAR(rows["slower"]["interval_95"][1].number(), 1.25 * (1 + 2.306 * 0.001) - 1, 1e-5);
  EXPECT_TRUE(rows["breaks"]["time_change"].is_null());
  EXPECT_NEAR(Parsed(outcome.out)["geomean_time_change"].number(),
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

TEST(CompareFiles, StrictlyFailsMissingAndUnconfirmedRowsToo) {
  const std::string before = result_file({steady("a", 100), steady("b", 100)});
  for (const std::string& after :
       {result_file({steady("a", 100)}),
        result_file({steady("a", 100), repetitions("b", {80, 95, 120})})}) {
    EXPECT_EQ(compare(before, after).status, 0);
    EXPECT_EQ(compare(before, after, "--strict").status, 1);
  }
  EXPECT_EQ(compare(before, before, "--strict").status, 0);
}

TEST(CompareFiles, SaysWhatCouldHideBehindAPass) {
  const std::string before = result_file({steady("a", 100), steady("b", 100)});
  const std::string after = result_file({steady("a", 100), repetitions("b", {50, 100, 200})});
  const Outcome outcome = compare(before, after);
  EXPECT_EQ(verdicts_of(outcome), (Verdicts{{"a", "unchanged"}, {"b", "unconfirmed"}}));
  // t(2) at 2.5%, times the error of the mean of three logarithms
  EXPECT_NEAR(Parsed(outcome.out)["hidden_slowdown"].number(),
              std::expm1(4.303 * std::log(2) / std::sqrt(3)), 0.01);
  EXPECT_THAT(compare(before, after, "").out, HasSubstr("could still hide is +459.5%, in b."));
  EXPECT_EQ(compare(before, after, "--filter=b").status, 3);
}

TEST(CompareFiles, NeverPassesARowWithoutATime) {
  const std::string good = result_file({steady("a", 100), steady("b", 100)});
  for (const char* time : {"NaN", "0"}) {
    const std::string bad =
        result_file({steady("a", 100), fmt::format(R"({{"name": "b", "real_time": {}}})", time)});
    EXPECT_EQ(compare(good, bad).status, 3);
    EXPECT_EQ(compare(bad, good).status, 3);
    EXPECT_THAT(compare(bad, bad, "").out, HasSubstr("Mend the rows"));
  }
}

/// Rows of one sample, each within `noise` of `time`, but for the first.
std::string single_samples(int rows, double time, double noise, double first) {
  std::vector<std::string> records{repetitions("row0", {first})};
  for (int row = 1; row < rows; ++row) {
    records.push_back(
        repetitions(fmt::format("row{}", row), {time * (1 + noise * (row * 7 % 11 - 5) / 5)}));
  }
  return result_file(records);
}

TEST(CompareFiles, OneSampleProvesNothing) {
  for (const int rows : {1, 3, 40}) {
    const Outcome outcome =
        compare(single_samples(rows, 100, 0, 100), single_samples(rows, 100, 0.01, 900));
    EXPECT_EQ(outcome.status, 3) << rows;
    EXPECT_EQ(verdicts_of(outcome)["row0"], "unconfirmed");
    EXPECT_THAT(Parsed(outcome.out)["advice"].text(), HasSubstr("--benchmark_repetitions"));
  }
}

TEST(CompareFiles, HoldsOneSampleAgainstTheOtherRowsChanges) {
  const auto status = [](double time, double noise, double first) {
    return compare(single_samples(40, 100, 0, 100), single_samples(40, time, noise, first)).status;
  };
  EXPECT_EQ(status(100, 0.01, 100), 0);
  EXPECT_EQ(status(100, 0.01, 115), 3);
  EXPECT_EQ(status(100, 0.15, 115), 0);
  EXPECT_EQ(status(100, 0.40, 205), 3);
  EXPECT_EQ(status(115, 0.15, 115), 3);  // what all rows share is no noise
}

TEST(CompareFiles, MatchesRowsByWhatTheyAre) {
  const auto twins = [](double first) {
    return result_file({steady("same", first, R"(, "family_index": 0)"),
                        steady("same", 1e4, R"(, "family_index": 1)")});
  };
  EXPECT_EQ(verdicts_of(compare(twins(100), twins(300))),
            (Verdicts{{"same", "regressed"}, {"same #2", "unchanged"}}));
  EXPECT_EQ(verdicts_of(compare(
                result_file({steady("a/8/min_time:0.500/repeats:5", 1), steady("b/iterations:1", 1),
                             steady("b/iterations:9", 9), steady("c", 1)}),
                result_file({steady("a/8/iterations:3/real_time", 2), steady("b/iterations:9", 9),
                             steady("c/manual_time", 1)}))),
            (Verdicts{{"a/8/iterations:3/real_time", "regressed"},
                      {"b/iterations:1", "missing"},
                      {"b/iterations:9", "unchanged"},
                      {"c", "missing"},
                      {"c/manual_time", "new"}}));
}

TEST(CompareFiles, JudgesTheTimeForEqualWork) {
  const auto file = [](double time, double items, double bytes, int iterations) {
    return result_file({repetitions(
        "a", {time, time},
        fmt::format(R"(, "iterations": {}, "items_per_second": {}, "bytes_per_second": {})",
                    iterations, 1e9 * items / time, 1e9 * bytes / time))});
  };
  const auto change = [&](const std::string& after) {
    return records_of(compare(file(100, 10, 80, 500), after).out)["a"]["time_change"].number();
  };
  EXPECT_NEAR(change(file(100, 5, 40, 500)), 1, 1e-9);
  EXPECT_NEAR(change(file(150, 0, 160, 500)), -0.25, 1e-9);
  EXPECT_NEAR(change(file(60, 10, 40, 500)), -0.4, 1e-9);  // a narrower type
  EXPECT_NEAR(change(file(100, 5, 40, 1000)), 0, 1e-9);    // a count that ignores the iterations
}

TEST(CompareFiles, AllowsForHowEachVersionScalesThreadedRows) {
  // Eight threads that each move 800 bytes in 800 ns.
  const auto file = [](const char* version, double time, double rate) {
    return result_file({repetitions("t/real_time/threads:8", {time, time},
                                    fmt::format(R"(, "bytes_per_second": {})", rate))},
                       fmt::format(R"("library_version": "{}")", version));
  };
  for (const std::string& after :
       {file("v1.8.5", 100, 8e9), file("v1.9.0", 800, 1e9), file("1.10.0", 800, 8e9)}) {
    auto row = records_of(compare(file("", 100, 8e9), after).out)["t/real_time/threads:8"];
    EXPECT_NEAR(row["time_change"].number(), 0, 1e-9) << after;
    EXPECT_NEAR(row["new"]["bytes_per_second"].number(), 8e9, 1) << after;
  }
}

TEST(CompareFiles, TakesNoDisturbedRowForASlowdownOrAStandard) {
  const auto status = [](double before, bool old_disturbed, double after) {
    const std::string mark = R"(, "disturbed": "other processes ran on its CPUs")";
    return compare(result_file({steady("a", before, old_disturbed ? mark : "")}),
                   result_file({steady("a", after, old_disturbed ? "" : mark)}))
        .status;
  };
  EXPECT_EQ(status(100, false, 300), 3);
  EXPECT_EQ(status(100, false, 100), 0);
  EXPECT_EQ(status(300, true, 300), 3);
  EXPECT_EQ(status(100, true, 300), 1);
}

TEST(CompareFiles, LetsNoGrossSlowdownPassForWantOfRepetitions) {
  const std::string before = result_file({repetitions("a", {100, 101})});
  EXPECT_EQ(compare(before, result_file({repetitions("a", {900, 1000})})).status, 1);
  EXPECT_EQ(compare(before, result_file({repetitions("a", {100, 1000})})).status, 3);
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

TEST(CompareFiles, KeepsABackslashAndABarInTheirMarkdownCell) {
  const std::string file = result_file({steady(R"(a\\|b*)", 1)});
  EXPECT_THAT(compare(file, file, "--format=markdown").out,
              HasSubstr("\n| <code>a&#92;&#124;b&#42;</code> | "));
}

TEST(CompareFiles, ReadsWhatSaturateWrites) {
  const Outcome outcome = shell(
      "saturate --size=4KiB --threads=1 --benchmark_filter=cpu/libc --benchmark_min_time=9x "
      "--benchmark_out=a.json >/dev/null && compare_results a.json a.json --format=json");
  const auto rows = records_of(outcome.out);
  EXPECT_EQ(rows.size(), 2U);
  for (const std::string family : {"memcpy", "fill"})
    EXPECT_EQ(rows.at(family + "/cpu/libc/4KiB/threads:1/real_time")["time_change"], 0.0);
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
