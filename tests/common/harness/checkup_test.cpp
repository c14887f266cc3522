// Made-up machines and figures, for the faults that a test cannot cause.

#include "common/harness/checkup.hpp"

#include <sys/prctl.h>

#include "common/harness/ceiling.hpp"
#include "common/harness/plan.hpp"
#include "common/render/checkup_text.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/machines.hpp"
#include "tests/support/shell.hpp"
#include "tests/support/variants.hpp"

namespace saturate::test {
namespace {

class Checkup : public testing::Test {
 protected:
  Checkup() {
    machine.dram_peak = {100e9, "made up"};
    for (GpuModel& gpu : machine.gpus.devices) gpu.name = "NVIDIA H200";
    for (const auto& [name, group, variant] : rows_of(plan)) {
      Record& record = run.records.emplace_back(blank_record(*variant, group->axes, machine));
      record.seconds = 300e-9;
      record.bytes_per_second = 0.9 * record.ceiling.peak.value_or(1e9);
    }
    facts = facts_of(machine);
  }

  /// Of the row that starts so, on GPU 1 if on any.
  Record& row(const std::string& start) {
    return *std::ranges::find_if(run.records, [&](const Record& record) {
      return record.name().starts_with(start) && record.axes().text("device") != "0";
    });
  }

  /// Each failure, where a row gives the same when it is measured again.
  std::vector<std::string> failures() {
    check_up(run, facts, [&](const Row& again) {
      return *std::ranges::find(run.records, again.name, &Record::name);
    });
    std::vector<std::string> all;
    for (const Check& check : run.checks) {
      if (check.failed()) all.push_back(check.part + ", " + check.name + ": " + check.failure);
    }
    return all;
  }

  Machine machine = made_up_gpu_machine();
  std::vector<Group> plan = make_plan(parse_options({"--checkup"})->selection, machine);
  saturate::Run run;
  checkup::Facts facts;
};

class CheckupWithGpus : public Checkup {
 protected:
  void SetUp() override {
    if (!build_has_cuda()) GTEST_SKIP() << "this build has no CUDA";
  }
};

auto is_only(const std::string& start, const std::string& cause) {
  return ElementsAre(AllOf(testing::StartsWith(start), HasSubstr(cause)));
}

TEST_F(CheckupWithGpus, OfAHealthyMachineFitsAScreen) {
  EXPECT_THAT(failures(), testing::IsEmpty());
  EXPECT_EQ(run.checks.size(), 4 + 2 * 8);
  const std::vector<std::string> lines = lines_of(as_text(run.checks));
  EXPECT_LE(lines.size(), 24);
  for (const std::string& line : lines) EXPECT_LE(line.size(), 100) << line;
  EXPECT_THAT(lines.back(), testing::StartsWith("Verdict: no fault found"));
  for (const Check& check : run.checks) EXPECT_NE(check.source, "") << check.row;
}

TEST_F(Checkup, JudgesAHostOnlyIfItHasItsMemoryToItself) {
  row("reduce/cpu").bytes_per_second = 45e9;
  EXPECT_THAT(failures(), is_only("Host, read", "dmidecode"));
  for (const auto& change : std::vector<std::function<void(checkup::Facts&)>>{
           [](auto& one) { one.virtual_machine = true; },
           [](auto& one) { one.has_all_cpus = false; }, [](auto& one) { one.cores = 4; }}) {
    facts = facts_of(machine);
    change(facts);
    EXPECT_THAT(failures(), testing::IsEmpty());
    EXPECT_EQ(run.checks.front().expected, "");
  }
}

TEST_F(Checkup, NamesEmptyChannelsAndBusyCpus) {
  facts.empty_channels = 4;
  EXPECT_THAT(failures(), is_only("Host, memory channels", "4 channels without a module"));
  facts.empty_channels = 0;
  row("fill/cpu").disturbance = "other processes ran on its CPUs";
  EXPECT_THAT(failures(), is_only("Host, write", "other processes ran on its CPUs. See `top`"));
}

TEST_F(Checkup, FailsIfTheDriverDoes) {
  machine.gpus.why_none = "of error 999";
  machine.gpus.failed = true;
  facts = facts_of(machine);
  EXPECT_THAT(failures(), is_only("GPUs, driver", "because of error 999"));
}

TEST_F(Checkup, MeasuresARowAgainBeforeItsFailureCounts) {
  Record healthy = row("memcpy/cpu");
  row("memcpy/cpu").bytes_per_second = 1e9;
  int calls = 0;
  check_up(run, facts, [&](const Row& /*row*/) { return ++calls, healthy; });
  EXPECT_EQ(calls, 1);
  EXPECT_TRUE(std::ranges::none_of(run.checks, &Check::failed));
  row("memcpy/cpu").error = "wrong result";
  check_up(run, facts, [&](const Row& /*row*/) { return healthy; });
  EXPECT_THAT(as_text(run.checks),
              AllOf(HasSubstr("FAIL Host, copy: it gave an error: wrong result"),
                    HasSubstr("1 check failed")));
}

TEST_F(CheckupWithGpus, NamesThrottlingOnlyWhereItCosts) {
  row("reduce/gpu").throttled = true;
  EXPECT_THAT(failures(), testing::IsEmpty());
  row("reduce/gpu").bytes_per_second = 2000e9;
  EXPECT_THAT(failures(), is_only("GPU 1, read", "power or heat"));
}

TEST_F(CheckupWithGpus, NamesASharedGpuAndALongLatency) {
  row("fill/gpu").disturbance = "another process shared its GPU";
  EXPECT_THAT(failures(), is_only("GPU 1, write", "shared its GPU. See `nvidia-smi`"));
  row("fill/gpu").disturbance = "";
  row("latency/gpu").seconds = 900e-9;
  EXPECT_THAT(failures(), is_only("GPU 1, latency", "clocks"));
}

TEST_F(CheckupWithGpus, NamesANarrowLinkSeenOrNot) {
  row("memcpy/h2d").bytes_per_second = 27e9;
  EXPECT_THAT(failures(), is_only("Link 1, up", "narrower or slower"));
  row("memcpy/h2d").link_shortfall = "the link runs at x8";
  EXPECT_THAT(failures(), is_only("Link 1, up", "runs at x8. Reseat"));
}

TEST_F(CheckupWithGpus, NamesAGpuBehindOneOfItsModel) {
  for (checkup::GpuFacts& gpu : facts.gpus) gpu.model = "another";
  row("memcpy/gpu").bytes_per_second = 2300e9;
  EXPECT_THAT(failures(), is_only("GPU 1, copy", "behind GPU 0"));
  facts.gpus[0].model = "a third";
  EXPECT_THAT(failures(), testing::IsEmpty());
}

TEST_F(CheckupWithGpus, NamesAGpuFarFromTheProcess) {
  facts.gpus[1].far_node = "3";
  EXPECT_THAT(failures(), is_only("Link 1, NUMA node", "--cpunodebind=3"));
}

// With caches so small that the rows take no time.
const std::string quick = "HWLOC_SYNTHETIC='" + tiny_topology + "' CUDA_VISIBLE_DEVICES= ";

TEST(CheckupRun, FailsWithoutHugePagesAndSavesItsChecks) {
  if (prctl(PR_GET_THP_DISABLE, 0, 0, 0, 0) < 0)
    GTEST_SKIP() << "huge pages cannot be turned off here, as under qemu-user";
  const Folder folder;
  const Outcome outcome = shell(
      quick + "without_huge_pages saturate --checkup --benchmark_dry_run --benchmark_out=run.json",
      folder);
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("FAIL Host, huge pages: they are off"),
                                 Not(HasSubstr("reduce/cpu"))));
  EXPECT_EQ(shell("report_results run.json --format=text", folder).out, outcome.out);
  const Parsed checks = Parsed(shell("cat run.json", folder).out)["context"]["checks"];
  EXPECT_THAT(checks[0]["row"].text(), testing::StartsWith("reduce/cpu/"));
  EXPECT_EQ(checks[4]["name"].text(), "huge pages");
}

TEST(CheckupRun, TakesNoFlagThatChoosesOtherRows) {
  for (const std::string flag :
       {"--size=1MB", "--benchmark_filter=fill", "--sweep=size", "--cache=cold"}) {
    const Outcome outcome = shell("saturate --checkup " + flag);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("chooses its own rows"));
  }
}

}  // namespace
}  // namespace saturate::test
