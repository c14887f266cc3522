#include "common/analysis/verdicts/fleet.hpp"

#include <random>

#include "common/harness/plan.hpp"
#include "common/record/importer.hpp"
#include "tests/support/machines.hpp"
#include "tests/support/result_files.hpp"
#include "tests/support/variants.hpp"

namespace saturate::test {
namespace {

const std::string one_row =
    "saturate --benchmark_filter=fill/cpu/libc --threads=1 --size=4KiB --benchmark_dry_run ";

TEST(Fleet, NamesTheNodesBelowTheirOwnKindAndTheirRows) {
  const Folder folder;
  const auto write = [&](const std::string& host, const char* cpu,
                         const std::vector<std::string>& rows) {
    folder.write(
        "nodes/" + host + ".json",
        result_file(rows, fmt::format(R"("host_name": "{}", "cpu_model": "{}")", host, cpu)));
  };
  for (int node = 0; node < 5; ++node) {
    write(fmt::format("new{}", node), "New", {steady("a", 100 + 0.3 * node), steady("b", 10)});
    write(fmt::format("old{}", node), "Old", {steady("a", 300 - node), steady("b", 30)});
  }
  write("fast", "New", {steady("a", 50), steady("b", 10.3)});
  write("alone", "Odd", {steady("a", 900)});
  EXPECT_EQ(shell("compare_results fleet nodes", folder).status, 0);

  write("slow", "New", {steady("a", 100), steady("b", 12)});
  write("broken", "Old", {failing("a")});
  const Outcome outcome = shell("compare_results fleet nodes/*.json --format=json", folder);
  EXPECT_EQ(outcome.status, 1);
  std::vector<std::string> found;
  const Parsed report = Parsed(outcome.out);
  for (const Parsed& group : report["groups"].items()) {
    for (const Parsed& node : group["below"].items()) {
      for (const Parsed& row : node["benchmarks"].items()) {
        found.push_back(node["node"].text() + ' ' + row["name"].text() + ' ' +
                        row["verdict"].text());
      }
    }
  }
  EXPECT_THAT(found, ElementsAre("broken a failed", "broken b missing", "slow b slow"));
  EXPECT_THAT(shell("compare_results fleet nodes", folder).out,
              AllOf(testing::ContainsRegex("\nslow .* b .*\\+20.0% +slow\n"),
                    HasSubstr("alone has no like")));
  EXPECT_EQ(shell("compare_results fleet nodes/{slow,new0}.json", folder).status, 1);
  expect_refusal("compare_results fleet nodes/{new0,old0}.json", "no two files", folder);
}

class FourNodes : public testing::Test {
 protected:
  FourNodes() {
    for (int node = 0; node < 4; ++node) {
      write(node, "a", steady("a", 100));
      write(node, "b", steady("b", 100));
    }
  }

  /// Each job gives the hosts other ranks.
  void write(int node, const std::string& job, const std::string& row) const {
    folder.write(fmt::format("n{}-{}.json", node, job),
                 result_file({row}, fmt::format(R"("host_name": "n{}", "rank": {})", node,
                                                job == "a" ? node : 3 - node)));
  }

  /// The exit status, then each finding.
  [[nodiscard]] std::string findings(const std::string& arguments = ".") const {
    const Outcome outcome = shell("compare_results fleet --format=json " + arguments, folder);
    std::string text = std::to_string(outcome.status);
    const Parsed report = Parsed(outcome.out);
    for (const Parsed& node : report["groups"][0]["below"].items()) {
      for (const Parsed& row : node["benchmarks"].items())
        text += fmt::format(", {} {}", node["node"].text(), row["verdict"].text());
    }
    return text;
  }

  Folder folder;
};

TEST_F(FourNodes, AreFourHoweverManyFilesEachWrote) {
  EXPECT_EQ(findings(), "0");
  EXPECT_EQ(findings("n0-*"), "0");
  std::filesystem::remove(folder.path() / "n3-b.json");
  EXPECT_EQ(findings(), "1, n3 missing");
}

TEST_F(FourNodes, AreInDoubtWhereARowCannotBeTrusted) {
  write(1, "b", R"({"name": "b", "real_time": NaN})");
  EXPECT_EQ(findings(), "3, n1 unconfirmed");
  EXPECT_EQ(findings(". --strict"), "1, n1 unconfirmed");
  write(1, "b", repetitions("b", {300}));
  EXPECT_EQ(findings(), "3, n1 unconfirmed");
  // Most of them are disturbed, and would otherwise make a slow node look normal.
  write(3, "b", steady("b", 300));
  for (const int node : {1, 2}) write(node, "b", steady("b", 300, R"(, "disturbed": "a quota")"));
  EXPECT_EQ(findings(), "1, n1 disturbed, n2 disturbed, n3 slow");
}

TEST(Fleet, TellsOneBadNodeFromTheSpreadOfMany) {
  std::mt19937_64 random(5);
  const auto below = [&](double slowdown) {
    std::vector<saturate::Run> runs(200);
    for (int node = 0; saturate::Run& run : runs) {
      run.host_name = std::to_string(node++);
      for (const char* name : {"a", "b", "c", "d"}) {
        run.records.push_back(
            {.row = import_row(name), .seconds = std::lognormal_distribution<>(0, 0.03)(random)});
      }
      give_keys(run.records);
    }
    runs[7].records[2].seconds *= 1 + slowdown;
    return compare::analyse_fleet(runs, {}).count_below();
  };
  std::size_t false_alarms = 0;
  std::size_t found = 0;
  for (int attempt = 0; attempt < 100; ++attempt) {
    false_alarms += below(0);
    found += below(0.3) == 1 ? 1U : 0U;
  }
  EXPECT_LE(false_alarms, 5U);
  EXPECT_GE(found, 95U);
}

TEST(Ranks, TakeAGpuEach) {
  const Machine machine = made_up_gpu_machine();
  if (!build_has_cuda()) GTEST_SKIP() << "this build has no CUDA";
  for (const int on_host : {0, 1, 2}) {
    const auto plan = make_plan({.filter = "fill/gpu", .rank = Rank{9, on_host, 16}}, machine);
    EXPECT_THAT(plan.at(0).axes.devices(), ElementsAre(on_host % 2));
  }
}

TEST(Ranks, NeverShareAFile) {
  const Folder folder;
  const std::string slurm = "SLURM_PROCID=5 SLURM_LOCALID=1 ";
  const std::string step = slurm + "SLURM_STEP_NUM_TASKS=8 " + one_row;
  expect_refusal(step + "--benchmark_out=a.json", "put {rank} in the name", folder);
  expect_refusal(step + "--benchmark_out={host}.json", "put {rank} in the name", folder);
  EXPECT_EQ(shell(step + "--benchmark_out={rank}.json", folder).status, 0);
  EXPECT_EQ(shell(slurm + one_row + "--benchmark_out=batch.json", folder).status, 0);
  EXPECT_THAT(folder.names(), ElementsAre("5.json", "batch.json"));
  EXPECT_EQ(Parsed(folder.read("5.json"))["context"]["rank"], 5);
}

TEST(Ranks, WriteAFileEachUnderOpenMpi) {
  if (shell("mpirun --version | grep 'Open MPI'").status != 0) GTEST_SKIP() << "no Open MPI";
  const Outcome outcome = shell(
      "OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 TMPDIR=/tmp mpirun -n 3 "
      "--oversubscribe " +
      one_row +
      "--benchmark_out={host}-{rank}.json >&2 && ls | sed \"s/$(uname -n)/HOST/\" && "
      "compare_results fleet . --threshold=10000% | grep -o '3 nodes'");
  EXPECT_EQ(outcome.out, "HOST-0.json\nHOST-1.json\nHOST-2.json\n3 nodes\n") << outcome.err;
}

}  // namespace
}  // namespace saturate::test
