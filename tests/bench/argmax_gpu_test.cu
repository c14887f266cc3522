#include "bench/argmax/gpu/tile_argmax.cuh"
#include "tests/bench/argmax_rule.hpp"
#include "tests/support/machines.hpp"

namespace saturate::test {
namespace {

TEST(GpuArgmax, FollowsTheRuleForZerosInfinitiesAndNans) {
  if (this_machine().gpus.devices.empty()) GTEST_SKIP() << this_machine().gpus.why_none;
  Gpu gpu(0);
  for_each_type([&]<class T>(ElementType<T> /*type*/) {
    expect_argmax_rule<T>(gpu, argmax::TileArgmax<T>(gpu));
  });
}

}  // namespace
}  // namespace saturate::test
