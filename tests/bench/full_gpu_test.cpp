#include "tests/support/expect.hpp"
#include "tests/support/machines.hpp"
#include "tests/support/shell.hpp"
#include "tests/support/variants.hpp"

namespace saturate::test {
namespace {

// It starves any GPU test that runs beside it, so ask for it with --gtest_also_run_disabled_tests.
TEST(NearlyFullGpu, DISABLED_CutsDefaultSizesAndRefusesLargerOnes) {
  if (this_machine().gpus.devices.empty()) GTEST_SKIP() << this_machine().gpus.why_none;
  const Variant& fill = *variant_named("fill/gpu/runtime");
  Stage stage(this_machine(), fill.family,
              {{"size", free_gpu_memory(0).value() - 2 * GiB}, {"device", 0}});
  const auto hog = fill.set_up(stage);

  const Outcome by_default = shell("saturate --benchmark_filter=-/cpu/ --benchmark_dry_run");
  EXPECT_EQ(by_default.status, 0) << by_default.out;
  EXPECT_THAT(by_default.out, testing::ContainsRegex("memcpy/gpu: [0-9]+MiB"));
  const Outcome too_large = shell("saturate --benchmark_filter=/gpu/ --size=4GiB");
  EXPECT_EQ(too_large.status, 2);
  EXPECT_THAT(too_large.err, HasSubstr("is free on GPU 0"));
}

}  // namespace
}  // namespace saturate::test
