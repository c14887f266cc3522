// Rows that share their CPUs or their GPU with others.

#include "common/base/thread_times.hpp"
#include "common/machine/cpu_use.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/machines.hpp"
#include "tests/support/shell.hpp"

namespace saturate::test {
namespace {

/// The causes that follow from five repetitions of 0.1 s, of which `hit` end like this.
std::vector<std::string> causes_of(CpuUse end, int hit = 5) {
  CpuLosses losses;
  end.now += 0.1;
  for (int repetition = 0; repetition < 5; ++repetition)
    losses.add({}, repetition < hit ? end : CpuUse{.now = 0.1, .own = 0.1, .busy = 0.1});
  return losses.causes();
}

TEST(Disturbance, HasItsCause) {
  EXPECT_THAT(causes_of({.own = 1.55, .busy = 1.6, .waiting = {{"1", 0}, {"2", 0.05}}}),
              ElementsAre(HasSubstr("other processes")));
  EXPECT_THAT(causes_of({.now = 0.02, .stolen = {{0, 0}, {1, 0.02}}}, 3),
              ElementsAre(HasSubstr("hypervisor")));
  EXPECT_THAT(causes_of({.own = 0.05, .busy = 0.05, .throttled = 0.05, .waiting = {{"1", 0.05}}}),
              ElementsAre(HasSubstr("quota")));
}

TEST(Disturbance, IsNotOurOwnThreadsNorOthersOnIdleCpusNorAFewHiccups) {
  EXPECT_THAT(causes_of({.own = 0.2, .busy = 0.2, .waiting = {{"1", 0.06}}}), IsEmpty());
  EXPECT_THAT(causes_of({.own = 0.1, .busy = 0.9, .waiting = {{"1", 0.001}}}), IsEmpty());
  EXPECT_THAT(causes_of({.now = 0.08, .stolen = {{0, 0.08}}}, 2), IsEmpty());
}

TEST(Disturbance, IsReadFromTheRowsCpusAndEitherKindOfControlGroup) {
  const Folder root;
  root.write(
      "proc/stat",
      "cpu  9 9 9 9 9 9 9 9\ncpu0 900 0 0 0 0 0 0 900 0 0\ncpu1 10 20 30 500 7 0 40 25 0 0\n");
  root.write("proc/self/task/7/schedstat", "5000 2000000000 3\n");
  root.write("proc/self/cgroup", "1:cpu:/job\n0::/\n");
  root.write("sys/fs/cgroup/cpu/job/cpu.stat", "nr_throttled 2\nthrottled_time 3000000000\n");
  root.write("sys/fs/cgroup/cpu.stat", "throttled_usec 500000\n");
  const CpuUse use = read_cpu_use(root.path(), std::vector{1U});
  EXPECT_DOUBLE_EQ(use.busy, 1);
  EXPECT_THAT(use.stolen, ElementsAre(testing::Pair(1, 0.25)));
  EXPECT_THAT(use.waiting, ElementsAre(testing::Pair("7", 2)));
  EXPECT_DOUBLE_EQ(use.throttled, 3.5);
}

TEST(Disturbance, ByAnotherProcessIsMarkedNamedAndRecorded) {
  if (!read_thread_times(own_thread)) GTEST_SKIP() << "this system does not count waits";
  const Folder folder;
  const Outcome outcome = shell(fmt::format(R"(
    taskset -cp {} $$ >/dev/null
    timeout 60 sh -c 'while :; do :; done' &
    saturate --benchmark_filter=fill/cpu/libc --size=1MiB --benchmark_out=a.json; kill $!)",
                                            this_machine().topology.spread(1).front()),
                                folder);
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("fill/cpu/libc ?"),
                                 HasSubstr("\n? disturbed: other processes ran on its CPUs")));
  EXPECT_THAT(Parsed(folder.read("a.json"))["benchmarks"][0]["disturbed"].text(),
              HasSubstr("other processes"));
}

TEST(Disturbance, ByAnotherProcessOnTheGpuIsRecorded) {
  if (this_machine().gpus.devices.empty()) GTEST_SKIP() << this_machine().gpus.why_none;
  for (const std::string row : {"fill/gpu/custom", "memcpy/h2d/pinned"}) {
    const Outcome outcome = shell(fmt::format(R"(
      saturate --benchmark_filter={0} --size=256MiB --benchmark_min_time=60 >/dev/null &
      sleep 4; saturate --benchmark_filter={0} --size=256MiB --benchmark_format=json; kill $!; wait)",
                                              row));
    EXPECT_THAT(Parsed(outcome.out)["benchmarks"][0]["disturbed"].text(),
                HasSubstr("another process shared its GPU"))
        << row;
  }
}

}  // namespace
}  // namespace saturate::test
