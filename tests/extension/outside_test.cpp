// The public header, through a program that another project would build.

#include "tests/support/expect.hpp"
#include "tests/support/machines.hpp"
#include "tests/support/shell.hpp"

namespace saturate::test {
namespace {

const std::string outside =
    "CUDA_VISIBLE_DEVICES= saturate_outside --benchmark_dry_run --benchmark_format=json ";

TEST(Outside, KernelsOfEveryFormPassAtAwkwardSizes) {
  const Outcome outcome =
      shell(outside + "--benchmark_filter=/own --size=8,1001,13000003 --offset=8 --threads=1,3");
  EXPECT_EQ(outcome.status, 0) << outcome.out;
  EXPECT_EQ(records_of(outcome.out).size(), 13 * 3 * 2);
}

TEST(Outside, VariantsRunByDefaultBesideOursInTheirOwnTypes) {
  const std::string rows = shell("saturate_outside --benchmark_list_tests --size=1KiB").out;
  for (const char* name : {"reduce/cpu/own/f32", "reduce/cpu/own/i32", "reduce/cpu/pstl/i32",
                           "triad/cpu/own/f64", "triad/cpu/loop/f64", "flip/cpu/own/i32"}) {
    EXPECT_THAT(rows, HasSubstr(name));
  }
  for (const char* name :
       {"reduce/cpu/own/f64", "own_whole/i32", "triad/cpu/own/f32", "flip/cpu/own/f32"}) {
    EXPECT_THAT(rows, Not(HasSubstr(name)));
  }
}

TEST(Outside, AGpuKernelPassesBesideOurs) {
  if (this_machine().gpus.devices.empty()) GTEST_SKIP() << this_machine().gpus.why_none;
  const Outcome outcome = shell(
      "saturate_outside --benchmark_filter=memcpy/gpu --size=1000003 --offset=1 "
      "--benchmark_dry_run");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("gpu/bytewise"), HasSubstr("gpu/custom")));
}

TEST(Outside, GpuSumsAndFamiliesOfItsOwnAreChecked) {
  if (this_machine().gpus.devices.empty()) GTEST_SKIP() << this_machine().gpus.why_none;
  const Outcome outcome = shell(
      "saturate_outside --benchmark_filter='gpu/(own|drops_one)' --size=1MB --offset=8 "
      "--benchmark_dry_run --benchmark_format=json");
  EXPECT_EQ(outcome.status, 1);
  const auto records = records_of(outcome.out);
  const auto record = [&](const std::string& start) {
    return records.at(start + "/1MB/offset:8/device:0/real_time");
  };
  EXPECT_GT(record("reduce/gpu/own/f64")["bytes_per_second"].number(), 0);
  EXPECT_GT(record("flip/gpu/own/i32")["bytes_per_second"].number(), 0);
  EXPECT_THAT(record("flip/gpu/drops_one/i32")["error_message"].text(), HasSubstr("wrong result"));
}

TEST(Outside, FaultsGiveErrorRows) {
  const Outcome outcome =
      shell(outside + "--benchmark_filter='drops_one|throws|blind' --size=1MB --threads=2");
  EXPECT_EQ(outcome.status, 1);
  const auto records = records_of(outcome.out);
  for (const auto& [start, cause] : {std::pair{"reduce/cpu/drops_one/f32", "wrong result"},
                                     {"flip/cpu/drops_one/i32", "wrong result"},
                                     {"flip/cpu/blind/i32", "passes before any call"},
                                     {"fill/cpu/throws", "on every thread"}}) {
    const Parsed& record = records.at(std::string(start) + "/1MB/threads:2/real_time");
    EXPECT_THAT(record["error_message"].text(), HasSubstr(cause));
  }
}

TEST(Outside, AFamilyOfItsOwnIsCheckedAfterTheTimedCalls) {
  const Outcome outcome = shell(
      "saturate_outside --benchmark_filter='(flip|largest|assign)/cpu/(own|tires)' --size=4KiB "
      "--threads=2 --benchmark_min_time=3x --benchmark_enable_random_interleaving "
      "--benchmark_format=json");
  EXPECT_THAT(outcome.err, HasSubstr("2 of 7 rows failed"));
  for (const auto& [name, record] : records_of(outcome.out)) {
    EXPECT_EQ(record["error_message"].text().ends_with("after the timed calls"),
              name.find("tires") != std::string::npos)
        << name;
  }
}

TEST(Outside, AFamilyOfItsOwnCountsItsDeclaredBytes) {
  const Outcome outcome = shell(outside +
                                "--benchmark_filter='flip/cpu/own/i32/8KiB' --sweep=size "
                                "--threads=1,2 --benchmark_time_unit=s");
  const auto records = records_of(outcome.out);
  for (const char* threads : {"1", "2/passes:4096"}) {
    const Parsed& record =
        records.at(fmt::format("flip/cpu/own/i32/8KiB/threads:{}/real_time", threads));
    EXPECT_NEAR(record["bytes_per_second"].number() * record["real_time"].number(), 16384, 1e-3);
  }
}

TEST(Outside, TakesTurnsInAComparison) {
  const Outcome outcome = shell(
      "cp \"$(command -v saturate_outside)\" own; compare_results ./own ./own "
      "--filter=flip/cpu/own/ "
      "--threshold=500% --format=json -- --size=4KiB --threads=1");
  EXPECT_THAT(outcome.status, testing::AnyOf(0, 3)) << outcome.err;
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("taking turns"), HasSubstr("flip/cpu/own/i32/4KiB")));
}

TEST(Outside, NamesThatClashOrWouldBreakARowAreRefused) {
  for (const auto& [names, cause] :
       {std::pair{"FAMILY=flip VARIANT=own ", "two variants are named flip/cpu/own"},
        {"FAMILY=memcpy VARIANT=other ", "need different family names"},
        {"FAMILY=assign VARIANT=other ", "need different family names"},
        {"FAMILY=flip VARIANT=a/b ", "letters, digits and _"},
        {"FAMILY= VARIANT=a ", "letters, digits and _"}}) {
    const Outcome outcome = shell(names + outside);
    EXPECT_EQ(outcome.status, 2) << names;
    EXPECT_THAT(lines_of(outcome.err), ElementsAre(HasSubstr(cause)));
  }
}

}  // namespace
}  // namespace saturate::test
