// With made-up rates, on a made-up machine.

#include "common/harness/attainable.hpp"

#include "common/harness/ceiling.hpp"
#include "common/harness/plan.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/machines.hpp"
#include "tests/support/variants.hpp"

namespace saturate::test {
namespace {

class AttainableRate : public testing::Test {
 protected:
  /// The attainable rate of the last row, if each had this rate.
  std::optional<double> of(const std::vector<std::string>& flags, double rate = 1e9) {
    std::optional<double> last;
    for (const Group& group : make_plan(parse_options(flags)->selection, machine)) {
      std::vector<Record> records;
      for (const Variant* variant : group.variants)
        records.emplace_back(blank_record(*variant, group.axes, machine)).bytes_per_second = rate;
      attainable.add_to(records, group);
      last = records.back().ceiling.attainable;
    }
    return last;
  }

  const Machine machine = made_up_gpu_machine();
  std::map<std::string, double> rates{{"reduce/cpu", 60e9}, {"triad/cpu", 50e9},
                                      {"memcpy/cpu", 40e9}, {"fill/cpu", 20e9},
                                      {"memcpy/h2d", 7e9},  {"reduce/gpu", 900e9}};
  std::set<std::string> measured;  // the families and axes
  Attainable attainable{machine, [this](const Variant& variant, const Axes& axes) {
                          measured.insert(variant.family.work() + spell(axes, '/'));
                          return std::optional(rates.at(variant.family.work()));
                        }};
};

TEST_F(AttainableRate, IsOfTheFlatKernelsWithTheSameThreadsModesAndWorkingSet) {
  EXPECT_EQ(of({"--benchmark_filter=triad/cpu/loop", "--type=f64", "--offset=8", "--size=1MiB",
                "--threads=3", "--cache=cold"}),
            50e9);
  EXPECT_THAT(measured, ElementsAre("triad/cpu/f32/1MiB/threads:3/cache:cold"));
}

TEST_F(AttainableRate, MixesTheTwoFamiliesWhoseSharesOfWritesAreNearest) {
  // A sum for five values is a sixth of the bytes: half of them by a sum, and half by a triad.
  EXPECT_NEAR(
      *of({"--benchmark_filter=rows/cpu/pstl", "--axis=length=5", "--size=5MiB", "--threads=1"}),
      2 / (1 / 60e9 + 1 / 50e9), 1);
  EXPECT_THAT(measured,
              ElementsAre("reduce/cpu/f32/6MiB/threads:1", "triad/cpu/f32/2MiB/threads:1"));
  EXPECT_EQ(of({"--benchmark_filter=rows/cpu/pstl", "--axis=length=1000"}), 60e9);
}

TEST_F(AttainableRate, TakesNoMeasurementInTheDefaultRun) {
  EXPECT_TRUE(of({}));
  EXPECT_THAT(measured, testing::IsEmpty());
}

TEST_F(AttainableRate, OfAnEarlierGroupServesOnlyALikeSizeInTheSameCache) {
  const std::string row = "--benchmark_filter=reduce/cpu/pstl";
  of({row, "--threads=1", "--size=8000,8100,9000,1GiB,1500MiB,4GiB"});
  EXPECT_THAT(measured, ElementsAre(HasSubstr("/1GiB"), HasSubstr("/4GiB"), HasSubstr("/8kB"),
                                    HasSubstr("/9kB")));
}

TEST_F(AttainableRate, IsMeasuredAgainBeforeARowIsMarked) {
  const std::vector<std::string> row{"--benchmark_filter=fill/cpu/libc", "--threads=1"};
  EXPECT_EQ(of(row), 20e9);
  rates["fill/cpu"] = 30e9;
  EXPECT_EQ(of(row, 22e9), 20e9);
  EXPECT_EQ(of(row, 28e9), 30e9);
}

TEST_F(AttainableRate, OfOffloadRowsIsThatOfWhatTheyUse) {
  if (!build_has_cuda()) GTEST_SKIP() << "this build has no CUDA";
  EXPECT_EQ(of({"--benchmark_filter=offload/host/overlapped"}), 7e9);
  EXPECT_EQ(of({"--benchmark_filter=offload/host/half_cached"}), 14e9);
  EXPECT_EQ(of({"--benchmark_filter=offload/host/cpu/"}), 60e9);
  EXPECT_EQ(of({"--benchmark_filter=offload/host/cpu_and_gpu"}), 67e9);
  EXPECT_EQ(of({"--benchmark_filter=reduce/gpu/resident"}), 900e9);
}

TEST_F(AttainableRate, IsNotForALatency) { EXPECT_FALSE(of({"--benchmark_filter=latency"})); }

}  // namespace
}  // namespace saturate::test
