#include <algorithm>
#include <csignal>

#include "tests/support/result_files.hpp"

namespace saturate::test {
namespace {

const std::string scaled = "BM_scaled<a[1], (b+c)*>/manual_time";
const std::string fragile = "BM_fragile/manual_time";

class CompareExecutables : public testing::Test {
 protected:
  /// Each side is foreign_benchmark under those variables.
  [[nodiscard]] Outcome compare_foreign(const std::string& before, const std::string& after,
                                        const std::string& flags = "") const {
    folder.write_script("old", before + R"( exec foreign_benchmark "$@")");
    folder.write_script("new", after + R"( exec foreign_benchmark "$@")");
    return shell("compare_results old new --format=json " + flags, folder);
  }

  /// Speaks the turn protocol, and logs its process, its arguments and the other's state.
  void write_turn_taker(const std::string& name, const std::string& other, double seconds,
                        const std::string& size) const {
    folder.write_script(name, fmt::format(R"sh(
      case "$*" in
        *--help*) echo --take_turns; exit ;;
        *filter=^*) exit ;;
        *list_tests*) echo row; exit ;;
      esac
      echo 1 {3} >&3
      while read -r _ <&3; do
        echo $$ >{0}.pid
        echo {0} $$ "$(cut -d ' ' -f 3 "/proc/$(cat {1}.pid || echo none)/stat" || echo none)" "$*" >>log
        echo {2} {4} 4e9 >&3
      done)sh",
                                          name, other, seconds, size, 1e9 / seconds));
  }

  Folder folder;
};

TEST_F(CompareExecutables, JudgesAForeignOneByShortRuns) {
  const Outcome outcome = compare_foreign("", "SCALE=1.03 EXTRA=BM_added");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(verdicts_of(outcome), (Verdicts{{scaled, "regressed"},
                                            {fragile, "unchanged"},
                                            {"BM_added/manual_time", "new"},
                                            {"BM_extra/manual_time", "missing"}}));
  EXPECT_NEAR(records_of(outcome.out)[scaled]["time_change"].number(), 0.03, 1e-9);
}

TEST_F(CompareExecutables, PassesArgumentsToBoth) {
  folder.write("kept.json", "mine");
  const Outcome outcome = compare_foreign(
      "SCALE=2", "",
      "-- --benchmark_filter=scaled --benchmark_out=kept.json --benchmark_format=csv");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(verdicts_of(outcome), (Verdicts{{scaled, "improved"}}));
  EXPECT_EQ(folder.read("kept.json"), "mine");
}

TEST_F(CompareExecutables, FailsARowThatErrsCrashesOrHangsAndGoesOn) {
  for (const auto& [fault, note] : {std::pair{"FAULT=error", "it broke"},
                                    {"FAULT=crash", "by a signal"},
                                    {"FAULT=hang", "no answer in 2 s"}}) {
    const Outcome outcome = compare_foreign("", fault, "--timeout=2s");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(verdicts_of(outcome)[fragile], "failed");
    EXPECT_EQ(verdicts_of(outcome)["BM_extra/manual_time"], "unchanged");
    EXPECT_THAT(records_of(outcome.out)[fragile]["note"].text(), HasSubstr(note));
  }
  EXPECT_EQ(compare_foreign("FAULT=crash", "FAULT=error").status, 0);
}

TEST_F(CompareExecutables, KeepsAStatedBudgetAndThenIsInconclusive) {
  const Outcome outcome = compare_foreign("", "SCALE=1.5", "--budget=1ns");
  EXPECT_EQ(outcome.status, 3);
  EXPECT_EQ(verdicts_of(outcome)[scaled], "unconfirmed");
  EXPECT_EQ(records_of(outcome.out)[scaled]["samples"], 0);
  EXPECT_EQ(Parsed(outcome.out)["outcome"], "inconclusive");
  EXPECT_THAT(Parsed(outcome.out)["advice"].text(), HasSubstr("--budget"));
}

TEST_F(CompareExecutables, IsInconclusiveIfNoRowHasATime) {
  EXPECT_EQ(compare_foreign("FAULT=error", "FAULT=error", "--filter=fragile").status, 3);
}

TEST_F(CompareExecutables, TellsRowsOfOneNameApart) {
  const std::string twin = "EXTRA='BM_scaled<a[1], (b+c)*>' ";
  EXPECT_EQ(verdicts_of(compare_foreign(twin, twin + "SCALE=3", "--filter=scaled")),
            (Verdicts{{scaled, "regressed"}, {scaled + " #2", "unchanged"}}));
}

TEST_F(CompareExecutables, MatchesARowHoweverLongItRuns) {
  EXPECT_EQ(verdicts_of(compare_foreign("ITERATIONS=7", "SCALE=10", "--filter=scaled")),
            (Verdicts{{scaled, "regressed"}}));
}

TEST_F(CompareExecutables, FindsTheFirstRowBehindAnyBanner) {
  for (const std::string banner : {"BANNER='init... '", "BANNER=\"a (\"$'\\n'\"process $$: \"",
                                   "BANNER=$'for BM_extra/manual_time\\n'"}) {
    EXPECT_EQ(
        verdicts_of(compare_foreign(banner, banner + " SCALE=10")),
        (Verdicts{
            {scaled, "regressed"}, {fragile, "unchanged"}, {"BM_extra/manual_time", "unchanged"}}))
        << banner;
  }
}

TEST_F(CompareExecutables, TriesAnOldSideAgainThatFailsNowAndThen) {
  const std::string wavering = R"(echo >>runs; (($(wc -l <runs) % 3 == 0)) || export FAULT=error;)";
  EXPECT_EQ(verdicts_of(compare_foreign(wavering, "", "--filter=fragile")),
            (Verdicts{{fragile, "unchanged"}}));
  EXPECT_EQ(compare_foreign(wavering, "FAULT=error", "").status, 3);
}

TEST_F(CompareExecutables, JudgesTheTimeForEqualWork) {
  auto half = records_of(compare_foreign("BYTES=1000", "BYTES=500", "--filter=scaled").out)[scaled];
  EXPECT_EQ(half["verdict"], "regressed");
  EXPECT_NEAR(half["time_change"].number(), 1, 1e-6);
  EXPECT_THAT(half["note"].text(), HasSubstr("the work differs: 0.5 times the bytes"));
  auto more =
      records_of(compare_foreign("BYTES=1000", "BYTES=2000 SCALE=1.5", "--filter=scaled").out);
  EXPECT_EQ(more[scaled]["verdict"], "improved");
  EXPECT_NEAR(more[scaled]["new"]["seconds"].number(), 0.015, 1e-9);
}

TEST_F(CompareExecutables, DoesNotExcuseARowsOwnPauses) {
  auto rows = records_of(
      compare_foreign("PAUSING=1", "PAUSING=1", "--filter=pausing --threshold=500%").out);
  EXPECT_GE(rows["BM_pausing/real_time"]["old"]["seconds"].number(), 0.025);
}

TEST_F(CompareExecutables, FailsAKernelThatGoesWrongInItsTurns) {
  folder.write_script("old", R"(GOOD_CALLS=1000000000 exec saturate_faulty "$@")");
  folder.write_script("new", R"(GOOD_CALLS=3 exec saturate_faulty "$@")");
  const Outcome outcome = shell(
      "compare_results old new --filter=memcpy/cpu/tires -- --size=64KiB --threads=1", folder);
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, testing::ContainsRegex("failed +wrong result.*after the timed calls"));
}

TEST_F(CompareExecutables, RefusesALibraryPathThatBothSidesWouldFollow) {
  if (shell(R"sh(ldd "$(which linked_1)")sh").status != 0) GTEST_SKIP() << "ldd is another CPU's";
  const std::string compare = "compare_results $(which linked_1 linked_3)";
  EXPECT_EQ(shell("LD_LIBRARY_PATH=$PWD:$LD_LIBRARY_PATH " + compare, folder).status, 1);
  expect_refusal(
      R"(LD_LIBRARY_PATH="$(which linked_1 | xargs -d '\n' dirname)/scale_1:$LD_LIBRARY_PATH" )" +
          compare,
      "LD_LIBRARY_PATH makes both sides load", folder);
}

TEST_F(CompareExecutables, LeavesNoStoppedProcessBehindAWrapperWhenKilled) {
  folder.write_script(
      "inner", R"sh(echo $$ >pid; (sleep 0.1; kill -KILL "$(cat comparer)") & kill -STOP $$)sh");
  folder.write_script("wrapper", "./inner; true");
  const Outcome outcome = shell(R"(
    TMPDIR=$PWD sh -c 'echo $$ >comparer; exec compare_results wrapper wrapper'; echo $?; sleep 0.5
    grep -s '^State:.[RST]' "/proc/$(cat pid)/status"; wc -l <pid)",
                                folder);
  EXPECT_EQ(outcome.out, "137\n1\n");
}

TEST_F(CompareExecutables, OursTakeTurnsInBalanceWhileTheOtherIsStopped) {
  write_turn_taker("old", "new", 1.0, "1024");
  write_turn_taker("new", "old", 1.1, "2048");
  const Outcome outcome = shell("compare_results old new -- --type=f64", folder);
  EXPECT_THAT(outcome.out, testing::ContainsRegex("row .* 25.0% to 22.7% +\\+10.0% .* regressed"));
  std::string order;
  std::set<std::string> processes;
  for (const std::string& line : lines_of(folder.read("log"))) {
    order += line.front();
    const bool fresh = processes.insert(line.substr(0, line.find(' ', 4))).second;
    EXPECT_THAT(line, HasSubstr("--size=2KiB --type=f64"));
    EXPECT_THAT(line, testing::ContainsRegex(fresh ? " (T|none) " : " T "));
  }
  EXPECT_EQ(order.substr(0, 20),
            "onnoonnoon"
            "noonnoonno");
  EXPECT_EQ(processes.size(), 10U);
}

TEST_F(CompareExecutables, MeasuresAndChecksRealRows) {
  const Outcome outcome = shell(
      "compare_results $(which saturate_faulty saturate_faulty) --format=json "
      "--threshold=5000% --filter='cpu/(right|drops_one|fails_late)' -- --size=64KiB --threads=1 "
      "--benchmark_min_time=100x");
  EXPECT_THAT(outcome.status, testing::AnyOf(0, 3)) << outcome.err;
  EXPECT_EQ(Parsed(outcome.out)["method"], "taking turns");
  auto rows = records_of(outcome.out);
  EXPECT_EQ(rows.size(), 5U);
  const Parsed copy = rows["memcpy/cpu/right/64KiB/threads:1/real_time"]["new"];
  EXPECT_NEAR(copy["seconds"].number() * copy["bytes_per_second"].number(), 2 * 65536, 1e-3);
  EXPECT_THAT(rows["reduce/cpu/drops_one/f32/64KiB/threads:1/real_time"]["note"].text(),
              HasSubstr("wrong result"));
  EXPECT_EQ(rows["fill/cpu/fails_late/64KiB/threads:1/real_time"]["verdict"], "failed");
}

TEST_F(CompareExecutables, LeavesNoProcessOrFileWhenInterrupted) {
  folder.write_script("stuck", R"(
    case "$*" in *--help* | *list_tests*) echo row; exit ;; esac
    (trap '' TERM; exec sleep 100) &
    echo $$ $! >pids
    kill -$SIGNAL $PPID
    wait)");
  for (const int number : {SIGINT, SIGTERM}) {
    const Outcome outcome = shell(fmt::format(R"(
      mkdir -p tmp; SIGNAL={} TMPDIR=tmp compare_results stuck stuck; echo $?; ls tmp; sleep 0.2
      for pid in $(cat pids); do grep -s '^State:.[RST]' /proc/$pid/status; done)",
                                              number),
                                  folder);
    EXPECT_EQ(outcome.out, fmt::format("{}\n", 128 + number));
  }
}

TEST_F(CompareExecutables, RefusesWhatIsNoBenchmark) {
  folder.write_script("silent", "");
  folder.write_script("chatty", "echo hello");
  folder.write("plain", "#!/bin/sh\n");
  const std::string ours = "compare_results $(which saturate saturate) ";
  expect_refusal("compare_results silent silent", "'silent' lists no benchmarks", folder);
  expect_refusal("compare_results chatty chatty", "'chatty' lists no benchmarks", folder);
  expect_refusal("compare_results plain plain", "Permission denied", folder);
  expect_refusal(ours + "-- --size=0", "--size", folder);
  expect_refusal(ours + "--filter=nothing", "that matches 'nothing'", folder);
}

}  // namespace
}  // namespace saturate::test
