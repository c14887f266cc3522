// What the program does when a kernel is wrong, or the run is stopped.

#include <csignal>

#include "tests/support/expect.hpp"
#include "tests/support/machines.hpp"
#include "tests/support/shell.hpp"

namespace saturate::test {
namespace {

Outcome faulty(const std::string& flags) {
  return shell("saturate_faulty --threads=1 --benchmark_format=json " + flags);
}

void expect_only_right_rows_to_pass(const Outcome& outcome, std::size_t rows) {
  EXPECT_EQ(outcome.status, 1);
  const auto records = records_of(outcome.out);
  EXPECT_EQ(records.size(), rows);
  for (const auto& [name, record] : records) {
    const bool right = name.find("/right/") != std::string::npos;
    EXPECT_EQ(record.isMember("bytes_per_second"), right) << name;
    EXPECT_EQ(record["error_message"].asString().starts_with("wrong result"), !right) << name;
    EXPECT_EQ(record["error_occurred"].asBool(), !right) << name;
  }
}

const std::string one_element_wrong =
    "--benchmark_dry_run --type=f32,f64,i32 "
    "--benchmark_filter='(reduce|memcpy|fill)/{}/(right|drops|doubles|overruns)'";

TEST(Faults, OneElementTooFewOrTooManyFailsTheRow) {
  for (const char* size : {"8", "4099", "80MiB"}) {
    expect_only_right_rows_to_pass(
        faulty(fmt::format(fmt::runtime(one_element_wrong), "cpu") + " --size=" + size), 21);
  }
}

TEST(Faults, ASumThatStopsGrowingFailsOnTheTimedData) {
  expect_only_right_rows_to_pass(
      faulty("--benchmark_dry_run --type=f32,i32 --size=128MiB --benchmark_filter=narrow"), 2);
}

TEST(Faults, AFailureInALaterRepetitionLeavesOneErrorRow) {
  const Outcome outcome = faulty(
      "--size=1KiB --benchmark_min_time=2x --benchmark_filter='fails_late|fill/cpu/right' "
      "--benchmark_enable_random_interleaving");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("1 of 2 rows failed"));
  auto records = records_of(outcome.out);
  EXPECT_EQ(records.size(), 1 + 5);
  EXPECT_EQ(records["fill/cpu/fails_late/1KiB/threads:1/real_time"]["error_message"],
            "it failed, \"late\"");
}

TEST(Faults, AMessageStaysOneCsvField) {
  EXPECT_THAT(faulty("--size=1KiB --benchmark_filter=fails_late --benchmark_format=csv").out,
              HasSubstr(R"(,true,"it failed, ""late""",)"));
}

TEST(Faults, AVariantThatCannotRunIsNamedWithItsReason) {
  const std::string reason = "fill/cpu/needs_more cannot run because it is made up";
  EXPECT_THAT(faulty("--info").out, HasSubstr(reason));
  const Outcome outcome = faulty("--benchmark_filter=needs_more");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr(reason));
}

TEST(GpuFaults, OneElementTooFewOrTooManyFailsTheRow) {
  if (this_machine().gpus.devices.empty()) GTEST_SKIP() << this_machine().gpus.why_none;
  expect_only_right_rows_to_pass(
      faulty(fmt::format(fmt::runtime(one_element_wrong), "gpu") + " --size=100003 --offset=8"), 9);
}

TEST(GpuFaults, ACudaErrorGivesAnErrorRow) {
  if (this_machine().gpus.devices.empty()) GTEST_SKIP() << this_machine().gpus.why_none;
  const Outcome outcome = faulty("--size=1KiB --benchmark_filter=crashes");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, HasSubstr("CUDA error: an illegal memory access"));
}

Outcome stopped_by(int signal, const std::string& filter, const Folder& folder) {
  folder.write("out.json", "old");
  return shell(
      fmt::format("SIGNAL={} saturate_faulty --threads=1 --size=1KiB,2KiB "
                  "--benchmark_min_time=2x --benchmark_out=out.json --benchmark_filter='{}'",
                  signal, filter),
      folder);
}

TEST(Interrupt, KeepsTheFinishedRowsInAValidFile) {
  for (const int signal : {SIGINT, SIGTERM}) {
    const Folder folder;
    const Outcome outcome = stopped_by(signal, "fill/cpu/(right|signals)", folder);
    EXPECT_EQ(outcome.status, 128 + signal);
    EXPECT_THAT(outcome.err, HasSubstr("stopped after 1 of 4 rows"));
    const Json::Value report = parse_json(folder.read("out.json"));
    EXPECT_EQ(report["context"]["interrupted"], true);
    EXPECT_EQ(report["benchmarks"].size(), 5 + 4);
    EXPECT_THAT(folder.names(), ElementsAre("out.json"));
  }
}

TEST(Interrupt, LeavesTheOldFileIfThereIsNothingToSave) {
  for (const auto& [signal, filter] :
       {std::pair{SIGINT, "signals"}, {SIGKILL, "cpu/right|signals"}}) {
    const Folder folder;
    EXPECT_EQ(stopped_by(signal, filter, folder).status, 128 + signal);
    EXPECT_EQ(folder.read("out.json"), "old");
    EXPECT_THAT(folder.names(), ElementsAre("out.json"));
  }
}

}  // namespace
}  // namespace saturate::test
