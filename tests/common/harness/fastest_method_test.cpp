#include "common/harness/fastest_method.hpp"

#include <chrono>
#include <thread>

#include "common/harness/runner.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/machines.hpp"
#include "tests/support/shell.hpp"

namespace saturate::test {
namespace {

/// Does nothing, or dawdles for thousands of times as long.
class Pretending : public Workload {
 public:
  Pretending(bool dawdles, bool wrong) : dawdles_(dawdles), wrong_(wrong) {}

  void check() override {
    if (wrong_) throw std::runtime_error("wrong result");
  }
  void run() override {
    if (dawdles_) std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }

 private:
  bool dawdles_;
  bool wrong_;
};

/// It is quick on that many threads only.
Variant way(std::string_view name, int quick_on, bool wrong = false) {
  return {{.name = "made_up", .place = cpu_place, .buffers = 1}, {.name = name}, [=](Stage& stage) {
            return std::make_unique<Pretending>(stage.config().threads != quick_on, wrong);
          }};
}

std::string method_at(std::size_t size, int threads, const std::vector<Variant>& ways) {
  const Machine machine = made_up_machine();
  Stage stage(machine, {.size = size, .threads = threads});
  return fastest_way({}, "a", ways).set_up(stage)->method;
}

TEST(FastestWay, IsFoundAmongWaysAndThreadCounts) {
  EXPECT_EQ(method_at(MiB, 1, {way("a", 0), way("b", 1), way("c", 0)}), "b");
  EXPECT_EQ(method_at(MiB, 2, {way("a", 0), way("b", 2)}), "b");
  EXPECT_EQ(method_at(MiB, 2, {way("a", 1), way("b", 0)}), "a on one thread");
}

TEST(FastestWay, OnOneThreadHasThatThreadsCaches) {
  const Machine machine = made_up_machine();
  const Variant variant = fastest_way({}, "a", {way("a", 1)});
  const Group group{variant.family, {.size = 48 * KiB, .threads = 2}, {&variant}};
  EXPECT_EQ(find_ceiling(group, {}, machine).cache, "L1");
  EXPECT_EQ(Runner(machine, {.iterations = 1}).measure(group).at(0).ceiling.cache, "L2");
}

TEST(FastestWay, FailsIfEvenALosingWayIsWrong) {
  EXPECT_EQ(message_of<std::runtime_error>([] {
              return method_at(MiB, 1, {way("a", 1), way("b", 0, true)});
            }),
            "wrong result");
}

TEST(FastestWay, IsTheNamedOneAndUntriedFarPastTheCaches) {
  const Machine machine = made_up_machine("pack:1 l3:1(size=33554432) core:8 pu:1");
  Stage stage(machine, {.size = 128 * MiB, .threads = 8});
  const auto workload =
      fastest_way({}, "b", {way("a", 8), way("b", 0, true), way("c", 8)}).set_up(stage);
  EXPECT_EQ(workload->method, "");
  EXPECT_EQ(message_of<std::runtime_error>([&] { workload->check(); }), "wrong result");
}

TEST(FastestWay, IsRecordedInCsv) {
  const Outcome outcome = shell(
      "saturate --benchmark_filter='fill/cpu/(avx2|neon)' --size=1KiB --threads=1 "
      "--benchmark_dry_run --benchmark_format=csv");
  if (outcome.err.find("cannot run because") != std::string::npos) GTEST_SKIP() << outcome.err;
  EXPECT_THAT(lines_of(outcome.out), ElementsAre(HasSubstr(",method,cache_level"),
                                                 testing::ContainsRegex(",\"[a-z]+\",\"L1\"")));
}

TEST(FastestWay, IsRecordedInTheResult) {
  const Outcome outcome = shell(
      "saturate --benchmark_filter='^(reduce|memcpy|fill|triad)/cpu/(avx2|neon)/' --size=1001,3MB "
      "--threads=1,3 --benchmark_dry_run --benchmark_format=json");
  if (outcome.err.find("cannot run because") != std::string::npos) GTEST_SKIP() << outcome.err;
  EXPECT_EQ(outcome.status, 0);
  const auto records = records_of(outcome.out);
  EXPECT_EQ(records.size(), 4 * 2 * 2);
  for (const auto& [name, record] : records) {
    EXPECT_THAT(record["method"].asString(),
                testing::MatchesRegex("(cached|rep|libc|streamed|prefetched)( on one thread)?"));
  }
}

}  // namespace
}  // namespace saturate::test
