#include "common/harness/counters.hpp"

#include "tests/support/expect.hpp"
#include "tests/support/shell.hpp"

namespace saturate::test {
namespace {

TEST(Counters, CoverAllThreadsAndTheTimedCallsAlone) {
  if (!Counters().read().contains("page_faults")) GTEST_SKIP() << "perf events are forbidden here";
  const Outcome outcome = shell(
      "saturate_faulty --counters --benchmark_filter='fill.*(right|touches)' --size=8MiB "
      "--threads=3 "
      "--benchmark_min_time=50x --benchmark_format=json");
  auto records = records_of(outcome.out);
  const Json::Value touching = records["fill/cpu/touches_pages/8MiB/threads:3/real_time_median"];
  EXPECT_NEAR(touching["page_faults"].asDouble(), 30, 3);
  EXPECT_LT(records["fill/cpu/right/8MiB/threads:3/real_time_median"]["page_faults"].asDouble(), 1);

  const Json::Value unavailable = parse_json(outcome.out)["context"]["unavailable_counters"];
  for (const char* event : {"cycles", "instructions", "backend_stalled_cycles", "branch_misses"}) {
    EXPECT_NE(touching.isMember(event), unavailable.isMember(event)) << event;
    EXPECT_EQ(outcome.err.find(fmt::format(" {}", event)) != std::string::npos,
              unavailable.isMember(event));
  }
}

TEST(Counters, ScaleWhatWasCountedInTurnsAndOmitWhatNeverWas) {
  const Counters::Reading before{
      {"cycles", {100, 10, 10}}, {"instructions", {}}, {"branches", {7, 10, 10}}};
  const Counters::Reading after{
      {"cycles", {500, 20, 20}}, {"instructions", {300, 10, 5}}, {"branches", {7, 20, 10}}};
  EXPECT_THAT(describe_counters(per_call(before, after, 4)),
              ElementsAre("1.5 instructions per cycle", "100 cycles", "150 instructions"));
}

}  // namespace
}  // namespace saturate::test
