#include <random>

#include "tests/support/result_files.hpp"

namespace saturate::test {
namespace {

/// A repository whose benchmark has the variables in its files *.env, and logs the rows that it
/// runs. `save NAME VARIABLE=VALUE` makes a commit with that subject and tag.
class Bisect : public testing::Test {
 protected:
  Bisect() {
    folder.write_script("repo/build.sh", R"sh(
      git log -1 --format=%s >>"$HOME/builds"
      ! grep -q BROKEN=1 ./*.env || exit 7
      { echo '#!/bin/sh'; echo 'echo "$*" >>"$HOME/calls"'
        echo "$(cat ./*.env | xargs)" 'exec foreign_benchmark "$@"'; } >bench
      chmod +x bench)sh");
    EXPECT_EQ(run("git init -qb main; save good SCALE=1").status, 0);
  }

  [[nodiscard]] Outcome run(const std::string& commands) const {
    return shell(R"sh(
      export HOME=$PWD; unset XDG_CACHE_HOME; cd repo
      git config --global user.name test; git config --global user.email test@invalid
      save() {
        [ -z "$2" ] || echo "$2" >"${2%%=*}.env"
        git add -A && git commit -q --allow-empty -m "$1" && git tag "$1"
      }
      bisect() { compare_results bisect --build=./build.sh --executable=bench "$@"; }
      )sh" + commands,
                 folder);
  }

  /// The exit status, then each row's verdict and the subjects of its commits.
  [[nodiscard]] std::string found(const std::string& commands,
                                  const std::string& flags = "") const {
    const Outcome outcome = run(commands + "\nbisect good --format=json " + flags);
    EXPECT_NE(outcome.status, 2) << outcome.err;
    std::string text = std::to_string(outcome.status);
    for (const Parsed& row : Parsed(outcome.out)["benchmarks"].items()) {
      text += ", " + row["verdict"].text();
      for (const Parsed& commit : row["commits"].items())
        text += ' ' + lines_of(run("git log -1 --format=%s " + commit.text()).out).at(0);
    }
    return text;
  }

  Folder folder;
};

TEST_F(Bisect, NamesTheCommitWithFewBuildsAndTouchesNothing) {
  const std::string state = "find . -type f -exec cksum {} + | sort";
  const std::string before =
      run("for n in $(seq 16); do save c$n SCALE=1.$((n < 11 ? 0 : 3)); done; "
          "echo SCALE=9 >SCALE.env; " +
          state)
          .out;
  EXPECT_EQ(found(""), "1, regressed c11");
  EXPECT_EQ(run(state).out, before);
  EXPECT_EQ(lines_of(folder.read("builds")).size(), 2 + 4);
  EXPECT_THAT(run("bisect good").out,
              testing::ContainsRegex(R"(\+30.0% +[0-9a-f]{10} +\+30.0% +regressed +c11)"));
}

TEST_F(Bisect, MeasuresOnlyTheRowsThatRegressed) {
  const auto calls_of_another_row = [&](const std::string& command) {
    return run(": >../calls; " + command + " >/dev/null; grep -c 'BM_extra[^|]*out=/' ../calls")
        .out;
  };
  ASSERT_EQ(run("save a; save b SCALE=2; save c; save d").status, 0);
  const std::string in_one_comparison =
      calls_of_another_row("compare_results good d --build=./build.sh --executable=bench");
  EXPECT_NE(in_one_comparison, "0\n");
  EXPECT_EQ(calls_of_another_row("bisect good"), in_one_comparison);
}

TEST_F(Bisect, FindsAStepAnywhereAmongCommitsThatDoNotBuild) {
  std::mt19937 random(4);
  for (int trial = 0; trial < 4; ++trial) {
    const auto culprit = 1 + random() % 7;
    std::string commands = "git reset -q --hard good; ";
    std::string expected;
    bool has_ended = false;
    for (unsigned commit = 1; commit <= 8; ++commit) {
      const std::string name = fmt::format("t{}c{}", trial, commit);
      const bool broken = commit < 8 && random() % 3 == 0;
      commands += fmt::format("echo BROKEN={:d} >BROKEN.env; save {} SCALE={}; ", broken, name,
                              commit < culprit ? 1 : 2);
      // The answer runs from after the last good build to the first bad one.
      if (!has_ended) expected += ' ' + name;
      if (!broken && commit < culprit) expected.clear();
      has_ended |= !broken && commit >= culprit;
    }
    EXPECT_EQ(found(commands, "--filter=scaled"), "1, regressed" + expected) << commands;
  }
}

TEST_F(Bisect, FindsEachRowsOwnCommitAndOneThatBrokeARow) {
  EXPECT_EQ(found("save a; save b FAULT=error; save c; save d; save e SCALE=2; save f"),
            "1, regressed e, failed b");
}

TEST_F(Bisect, LooksIntoAMergedBranch) {
  EXPECT_EQ(found("git checkout -qb side; save s1; save s2 SCALE=2; save s3; git checkout -q main; "
                  "save a BANNER=a; git merge -q --no-ff -m merge side; save b"),
            "1, regressed s2");
}

TEST_F(Bisect, NamesAMergeThatIsSlowerThanBothOfItsParents) {
  EXPECT_EQ(found("git checkout -qb side; save s1; save s2; git checkout -q main; save a; "
                  "git merge -q --no-ff --no-commit side; save merge SCALE=2; save b"),
            "1, regressed merge");
}

TEST_F(Bisect, BlamesNoCommitThatOnlyLacksTheSpeedUpOfAnotherBranch) {
  EXPECT_EQ(found("git tag -d good >/dev/null; git checkout -qb side; save good SCALE=0.5; "
                  "git checkout -q main; save a; save b; save c; save d; "
                  "git merge -q --no-ff -m merge side; save e SCALE=1"),
            "3, unconfirmed a");
}

TEST_F(Bisect, BlamesNoCommitForASlowdownThatCreptIn) {
  EXPECT_EQ(found("for n in 1 2 3 4 5 6 7; do save c$n SCALE=1.0$n; done"), "3, unconfirmed c4");
}

TEST_F(Bisect, PassesIfNothingIsSlowerAndTakesAMetric) {
  EXPECT_EQ(found("git tag -d good >/dev/null; save good HITS=9; save a; save b HITS=5; save c"),
            "0");
  EXPECT_EQ(found("", "--metric=hits:higher"), "1, regressed b");
}

TEST_F(Bisect, RefusesWhatIsNoRange) {
  ASSERT_EQ(run("save a; save b BROKEN=1").status, 0);
  for (const auto& [arguments, cause] : {std::pair{"", "give the good revision"},
                                         {"mian", "'mian' is not a git revision"},
                                         {"b", "are one commit"},
                                         {"a good", "'a' is no ancestor of 'good'"}})
    expect_refusal(std::string("cd repo; compare_results bisect ") + arguments, cause, folder);
  expect_refusal("compare_results bisect main", "needs a git repository", folder);
  const Outcome outcome = run("bisect good");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("exited with status 7"));
}

TEST_F(Bisect, RunsAsAHistoryPrintsIt) {
  const Outcome outcome = run(R"sh(
    for n in $(seq 12); do
      save c$n SCALE=$((n < 8 ? 1 : 2)); [ $((n % 2)) = 1 ] || continue
      env $(cat SCALE.env) foreign_benchmark --benchmark_min_time=0.01 \
        --benchmark_context=commit=$(git rev-parse HEAD) --benchmark_out=../$n.json >/dev/null 2>&1
    done
    eval "$(compare_results history ../*.json | grep ^compare_results) --build=./build.sh --executable=bench"
  )sh");
  EXPECT_THAT(outcome.out, testing::ContainsRegex("regressed +c8")) << outcome.err;
}

TEST(BisectCommand, GivesSaturateTheRowOfTheStep) {
  for (const std::string row : {"rows/cpu/pstl/bf16/3kB/offset:2/length:17/threads:3/real_time",
                                "reduce/cpu/pstl/f32/12KiB/threads:3/passes:4096/real_time",
                                "fill/cpu/libc/1MiB/threads:1/real_time"}) {
    const Folder folder;
    for (int commit = 0; commit < 8; ++commit) {
      folder.write(fmt::format("{}.json", commit),
                   result_file({steady(row, commit < 4 ? 100 : 200)},
                               fmt::format(R"("saturate_format_version": 1, "commit": "abcdef{}")",
                                           commit)));
    }
    const std::string command = Parsed(shell("compare_results history . --format=json", folder)
                                           .out)["machines"][0]["changes"][0]["bisect"]
                                    .text();
    const std::string lead = "compare_results bisect abcdef3 abcdef4 -- ";
    ASSERT_THAT(command, testing::StartsWith(lead));
    const Outcome listed = shell("saturate --benchmark_list_tests " + command.substr(lead.size()));
    EXPECT_EQ(listed.out, row + '\n') << command << listed.err;
  }
}

}  // namespace
}  // namespace saturate::test
