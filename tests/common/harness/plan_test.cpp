#include "common/harness/plan.hpp"

#include <algorithm>

#include "common/harness/ceiling.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/machines.hpp"
#include "tests/support/variants.hpp"

namespace saturate::test {
namespace {

std::vector<std::string> names(const Selection& selection,
                               const Machine& machine = made_up_machine(),
                               const FreeGpuMemory& free_memory = {}) {
  std::vector<std::string> names;
  const std::vector<Group> plan = make_plan(selection, machine, free_memory);
  for (const PlannedRow& row : rows_of(plan)) names.push_back(replaced(row.name, "/real_time", ""));
  return names;
}

std::string refusal(const Selection& selection, const Machine& machine = made_up_machine()) {
  return message_of([&] { return make_plan(selection, machine); });
}

TEST(Plan, DefaultsToOneThreadAndAllThatTheQuotaAllows) {
  Machine machine = made_up_machine();
  machine.limits.cpu_quota = 6.5;
  EXPECT_THAT(
      names({.filter = "reduce/cpu/(serial|tbb)"}, machine),
      ElementsAre("reduce/cpu/serial/f32/1GiB/threads:1", "reduce/cpu/tbb/f32/1GiB/threads:1",
                  "reduce/cpu/tbb/f32/1GiB/threads:6"));
}

TEST(Plan, DefaultSizeIsFourTimesAllTheLastCaches) {
  const Machine machine = made_up_machine("pack:2 l3:12(size=33554432) core:8 pu:1");
  EXPECT_THAT(names({.filter = "serial"}, machine),
              ElementsAre("reduce/cpu/serial/f32/3GiB/threads:1"));
}

TEST(Plan, DefaultSizeIsCutToTheFreeMemory) {
  Machine machine = made_up_machine();
  machine.limits.free_memory = GiB;
  EXPECT_THAT(names({.filter = "libc", .values = {{"threads", {1}}}}, machine),
              ElementsAre("memcpy/cpu/libc/256MiB/threads:1", "fill/cpu/libc/512MiB/threads:1"));
}

TEST(Plan, TypedFamiliesRoundDownAndNoRowComesTwice) {
  EXPECT_THAT(
      names({.filter = "cpu/pstl",
             .values =
                 {{"size", {17, 18}}, {"type", {"f64"}}, {"threads", {2, 2}}, {"offset", {8}}}}),
      ElementsAre("reduce/cpu/pstl/f64/16B/offset:8/threads:2",
                  "memcpy/cpu/pstl/17B/offset:8/threads:2",
                  "memcpy/cpu/pstl/18B/offset:8/threads:2"));
}

TEST(Plan, FiltersAsGoogleBenchmarkDoes) {
  EXPECT_EQ(names({.filter = "all"}), names({.filter = "."}));
  EXPECT_THAT(names({.filter = "-reduce|memcpy"}), Each(HasSubstr("fill/cpu/")));
  EXPECT_THAT(refusal({.filter = "(.*)*(.*)*Q"}), HasSubstr("no benchmark matches"));
}

TEST(Plan, RefusesOnlyWhatASelectedRowCannotDo) {
  EXPECT_THAT(refusal({.values = {{"offset", {1}}}}), HasSubstr("whole f32 elements"));
  EXPECT_THAT(refusal({.values = {{"size", {3}}}}), HasSubstr("too small"));
  EXPECT_THAT(names({.filter = "-reduce", .values = {{"size", {3}}, {"offset", {1}}}}),
              Not(IsEmpty()));
  EXPECT_THAT(refusal({.values = {{"size", {200 * GiB}}}}),
              AllOf(HasSubstr("memcpy/cpu"), HasSubstr("only 256 GiB is free")));
  EXPECT_THAT(names({.filter = "reduce", .values = {{"size", {200 * GiB}}}}), Not(IsEmpty()));
}

TEST(Plan, SaysWhyThereIsNoGpu) {
  EXPECT_THAT(refusal({.values = {{"device", {0}}}}), HasSubstr("it has no GPU"));
  EXPECT_THAT(refusal({.filter = "reduce/gpu/cub"}), HasSubstr("it has no GPU"));
  EXPECT_THAT(refusal({.values = {{"device", {2}}}}, made_up_gpu_machine()),
              HasSubstr("the last is 1"));
  EXPECT_THAT(absences(made_up_machine(), {.filter = "-cpu"}),
              ElementsAre(HasSubstr("it has no GPU")));
}

TEST(Plan, NamesTheFlagThatLeavesAVariantNoRow) {
  EXPECT_THAT(refusal({.filter = "latency", .values = {{"threads", {2}}}}),
              AllOf(HasSubstr("only at threads:1, which --threads"), Not(HasSubstr("matches"))));
  EXPECT_THAT(refusal({.filter = "triad/cpu/loop", .values = {{"type", {"i32"}}}}),
              HasSubstr("--type"));
  EXPECT_THAT(refusal({.filter = "intensity/cpu"}), HasSubstr("--sweep=intensity"));
  EXPECT_THAT(refusal({.filter = "serial", .sweep = "flop_per_byte"}),
              HasSubstr("has no axis flop_per_byte"));
  EXPECT_THAT(refusal({.values = {{"type", {"i32"}}}, .sweep = "flop_per_byte"}),
              AllOf(HasSubstr("fma takes none of the types"), Not(HasSubstr("triad"))));
}

TEST(Plan, CountsWhatAFamilyAndItsThreadsTakeBesideTheBuffers) {
  Machine machine = made_up_machine();
  machine.limits.free_memory = 1070 * MiB;
  EXPECT_THAT(names({.filter = "serial", .values = {{"size", {GiB}}}}, machine), Not(IsEmpty()));
  EXPECT_THAT(refusal({.filter = "ragged/cpu", .values = {{"size", {GiB}}}}, machine),
              HasSubstr("is free"));
  machine.limits = {.free_memory = 256 * GiB, .free_address_space = 2 * GiB};
  EXPECT_THAT(refusal({.filter = "tbb", .values = {{"size", {GiB}}, {"threads", {64}}}}, machine),
              HasSubstr("the stacks of 64 threads"));
}

TEST(Plan, RefusesOnlyWhatIsPastTheLimitsOfARowThatItHas) {
  const decltype(Selection::values) values{{"size", {GiB}}, {"piece", {4}}};
  EXPECT_THAT(names({.filter = "gather/cpu/loop", .values = values}, made_up_gpu_machine()),
              Not(IsEmpty()));
  EXPECT_THAT(
      refusal({.filter = "gather/cpu/loop", .values = {{"size", {17 * GiB}}, {"piece", {4}}}}),
      HasSubstr("limit of 2^32 pieces"));
}

TEST(Plan, TakesNoPartOfAWordForTheNameOfAnAxis) {
  for (const std::string& row : names({.filter = "offload|/cpu/chase"}))
    EXPECT_THAT(row, Not(HasSubstr("loaded")));
}

TEST(Plan, SweepsEachCommonAxis) {
  EXPECT_THAT(names({.filter = "serial", .sweep = "type"}),
              ElementsAre(HasSubstr("/f32/"), HasSubstr("/f64/"), HasSubstr("/i32/"),
                          HasSubstr("/f16/"), HasSubstr("/bf16/"), HasSubstr("/u8/")));
  EXPECT_THAT(
      names({.filter = "(serial|memcpy/cpu/libc).*offset:[48]/threads:1/", .sweep = "offset"}),
      ElementsAre("reduce/cpu/serial/f32/1GiB/offset:8/threads:1",
                  "memcpy/cpu/libc/1GiB/offset:4/threads:1",
                  "memcpy/cpu/libc/1GiB/offset:8/threads:1"));
}

TEST(Plan, AFamilysOwnAxisAsksForThatFamily) {
  const std::vector<std::string> rows = names({.values = {{"flop_per_byte", {3, 128}}}});
  EXPECT_THAT(rows, ElementsAre("intensity/cpu/fma/f32/1GiB/flop_per_byte:3/threads:32",
                                "intensity/cpu/fma/f32/512MiB/flop_per_byte:128/threads:32"));
  EXPECT_THAT(names({.filter = "fma|serial", .values = {{"flop_per_byte", {3}}}}),
              testing::SizeIs(2));
}

TEST(Plan, AShapedFamilyRunsOnlyIfItIsNamed) {
  for (const char* filter : {"", "/cpu/", "avx2|neon", "pstl", "-reduce", "threads:32"}) {
    EXPECT_THAT(names({.filter = filter}),
                Each(Not(testing::ContainsRegex("^(argmax|rows|columns|ragged)/"))));
  }
  for (const char* filter : {"rows", "^row", "rows/cpu/pstl", "length:17/", "all"})
    EXPECT_THAT(names({.filter = filter}), testing::Contains(HasSubstr("rows/cpu/pstl/f32/1GiB/")));
  EXPECT_THAT(names({.values = {{"spread", {"power"}}}}),
              AllOf(Not(IsEmpty()), Each(testing::StartsWith("ragged/"))));
}

TEST(Plan, ARowIsAtMostAsLongAsItsData) {
  EXPECT_THAT(names({.filter = "rows/cpu/pstl",
                     .values = {{"size", {400}}, {"length", {7, 100, 101, 1 << 30}}}}),
              ElementsAre("rows/cpu/pstl/f32/400B/length:7/threads:32",
                          "rows/cpu/pstl/f32/400B/length:100/threads:32"));
}

TEST(Plan, RefusesTooManyRowsBeforeItMakesThem) {
  const std::vector<Value> many(1000, 8);
  EXPECT_THAT(refusal({.values = {{"size", many}, {"offset", many}, {"threads", many}}}),
              HasSubstr("over 100000 rows"));
}

class GpuPlan : public testing::Test {
 protected:
  void SetUp() override {
    if (!build_has_cuda()) GTEST_SKIP() << "this build has no CUDA";
  }

  Machine machine = made_up_gpu_machine();
};

TEST_F(GpuPlan, HasEachGpuAloneThenAllAtOnceAndEveryPair) {
  EXPECT_THAT(
      names({.filter = "h2d/pinned|peer", .values = {{"device", {0, 1}}}}, machine),
      ElementsAre("memcpy/h2d/pinned/1GiB/device:0", "memcpy/h2d/pinned/1GiB/device:1",
                  "memcpy/h2d/pinned/1GiB/device:0,1", "memcpy/peer/runtime/1GiB/device:0,1",
                  "memcpy/peer/runtime/1GiB/device:1,0"));
  EXPECT_THAT(refusal({.filter = "peer"}, machine), HasSubstr("needs two GPUs"));
  EXPECT_THAT(absences(made_up_machine(), {.filter = "reduce/cpu/tbb"}), IsEmpty());
}

TEST_F(GpuPlan, GivesOnlyOurBatchAcrossTheLinkACountOfMultiprocessors) {
  EXPECT_THAT(
      names({.filter = "batch", .values = {{"multiprocessors", {8}}}}, machine),
      AllOf(testing::Contains("batch/h2d/custom/256MiB/multiprocessors:8/piece:4096/device:0"),
            Each(testing::ContainsRegex("/gpu/|/custom/.*multiprocessors"))));
  EXPECT_THAT(names({.filter = "batch"}, machine), Each(Not(HasSubstr("multiprocessors"))));
  EXPECT_THAT(refusal({.filter = "batch/h2d/loop", .values = {{"multiprocessors", {8}}}}, machine),
              HasSubstr("has no axis multiprocessors"));
}

TEST_F(GpuPlan, FitsPiecesAndPitchesToTheData) {
  EXPECT_THAT(names({.filter = "batch/gpu/loop", .values = {{"piece", {512, 2 * GiB}}}}, machine),
              ElementsAre("batch/gpu/loop/32MiB/piece:512/device:0",
                          "batch/gpu/loop/2GiB/piece:2147483648/device:0"));
  EXPECT_THAT(refusal({.filter = "batch", .values = {{"size", {GiB}}, {"piece", {1}}}}, machine),
              HasSubstr("past the limit"));
  EXPECT_THAT(names({.filter = "pitched/gpu/custom", .values = {{"pitch", {64}}}}, machine),
              ElementsAre("pitched/gpu/custom/1GiB/pitch:100/width:100/device:0"));
  EXPECT_THAT(
      refusal({.filter = "pitched/gpu", .values = {{"size", {GiB}}, {"pitch", {GiB}}}}, machine),
      HasSubstr("on GPU 0"));
}

TEST_F(GpuPlan, SweepsTheGpus) {
  EXPECT_THAT(names({.filter = "gpu/cub", .sweep = "device"}, machine),
              ElementsAre(HasSubstr("device:0"), HasSubstr("device:1")));
}

TEST_F(GpuPlan, LeavesOutWhatEachGpuCannotRunAndSaysWhy) {
  machine.gpus.devices[1].lacking = {GpuFeature::host_pointers, GpuFeature::two_copy_engines,
                                     GpuFeature::managed_prefetch};
  const std::string needy = "/kernel/|zero_copy|engines|managed";
  EXPECT_THAT(names({.filter = needy, .values = {{"device", {0, 1}}}}, machine),
              AllOf(testing::SizeIs(7), Each(testing::EndsWith("device:0"))));
  EXPECT_THAT(refusal({.filter = "duplex/engines", .values = {{"device", {1}}}}, machine),
              HasSubstr("memcpy/duplex/engines cannot run because GPU 1 has fewer than two copy"));
  EXPECT_THAT(absences(machine, {.values = {{"length", {8}}}}), Each(Not(HasSubstr("memcpy"))));
  machine.gpus.devices[0].lacking = {GpuFeature::pinning};
  EXPECT_THAT(names({.filter = "device:"}, machine), Each(HasSubstr("/gpu/")));
}

TEST_F(GpuPlan, StreamsButDoesNotHoldMoreThanTheCardHas) {
  EXPECT_THAT(
      names({.filter = "overlapped|zero_copy|cpu_and_gpu", .values = {{"size", {200 * GiB}}}},
            machine),
      testing::SizeIs(3));
  for (const char* filter : {"copy_first", "half_cached", "h2d/managed"}) {
    EXPECT_THAT(refusal({.filter = filter, .values = {{"size", {200 * GiB}}}}, machine),
                AllOf(HasSubstr(filter), HasSubstr("on GPU 0")));
  }
}

TEST_F(GpuPlan, HoldsEachRowToTheLinksOrTheMemoryThatItUses) {
  const auto peak = [&](const char* filter, const std::vector<Value>& devices = {0}) {
    const Group group =
        make_plan({.filter = filter, .values = {{"device", devices}}}, machine).back();
    return find_ceiling(*group.variants.at(0), group.axes, machine).peak;
  };
  EXPECT_EQ(peak("d2h/staged"), 60e9);
  EXPECT_EQ(peak("duplex/kernel", {0, 1}), 240e9);
  EXPECT_EQ(peak("duplex/kernel", {0, 0}), 120e9);
  EXPECT_EQ(peak("half_cached"), 120e9);
  EXPECT_EQ(peak("cpu_and_gpu"), 400e9);
  EXPECT_EQ(peak("peer", {0, 1}), std::nullopt);
}

TEST_F(GpuPlan, AsksOnlyGpusWithRowsForTheirFreeMemory) {
  std::vector<int> asked;
  const auto free_memory = [&](int device) {
    asked.push_back(device);
    return 6 * GiB;
  };
  EXPECT_THAT(names({.filter = "reduce/cpu"}, made_up_gpu_machine(), free_memory), Not(IsEmpty()));
  EXPECT_THAT(
      names({.filter = "runtime", .values = {{"device", {1}}}}, made_up_gpu_machine(), free_memory),
      ElementsAre("memcpy/gpu/runtime/2GiB/device:1", "fill/gpu/runtime/4GiB/device:1"));
  EXPECT_THAT(asked, ElementsAre(1));
}

Ceiling copy_ceiling(const Axes& axes) {
  const Variant copy{
      .family = {"copy", axes.threads() ? cpu_place : gpu_place, {{Use::read}, {Use::written}}}};
  return find_ceiling(copy, axes, made_up_gpu_machine());
}

TEST(Ceiling, DataInACacheGetsItsLevelAndNoPeak) {
  EXPECT_EQ(copy_ceiling({{"size", 16 * KiB}, {"threads", 1}}).cache, "L1");
  EXPECT_EQ(copy_ceiling({{"size", 17 * KiB}, {"threads", 1}}).cache, "L2");
  EXPECT_EQ(copy_ceiling({{"size", 64 * MiB}, {"threads", 8}}).cache, "L3");
  EXPECT_EQ(copy_ceiling({{"size", 64 * MiB}, {"threads", 8}}).peak, std::nullopt);
  EXPECT_EQ(copy_ceiling({{"size", 25 * MiB}, {"device", 0}}).cache, "L2");
}

TEST(Ceiling, DataPastTheCachesGetsTheMemorysPeak) {
  EXPECT_EQ(copy_ceiling({{"size", 64 * MiB}, {"threads", 1}}).saturation(100e9), 25);
  EXPECT_FALSE(copy_ceiling({{"size", 64 * MiB}, {"threads", 1}}).partly_cached);
  EXPECT_TRUE(copy_ceiling({{"size", 63 * MiB}, {"threads", 1}}).partly_cached);
  EXPECT_EQ(copy_ceiling({{"size", GiB}, {"device", 1}}).saturation(3300e9), 110);
}

}  // namespace
}  // namespace saturate::test
