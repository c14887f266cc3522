#include "bench/argmax/cpu/vector_argmax.hpp"
#include "common/runtime/cpu/cpu.hpp"
#include "tests/bench/argmax_rule.hpp"
#include "tests/support/machines.hpp"

namespace saturate::test {
namespace {

template <class Isa>
class VectorArgmax : public testing::Test {};

using InstructionSets = testing::Types<NarrowIsa, WideIsa>;
TYPED_TEST_SUITE(VectorArgmax, InstructionSets, );

TYPED_TEST(VectorArgmax, FollowsTheRuleForZerosInfinitiesAndNans) {
  if (!TypeParam::missing().empty()) GTEST_SKIP() << TypeParam::missing();
  Cpu cpu(this_machine(), this_machine().topology.spread(2));
  for_each_type([&]<class T>(ElementType<T> /*type*/) {
    expect_argmax_rule<T>(cpu, argmax::VectorArgmax<TypeParam, T>(cpu));
  });
}

}  // namespace
}  // namespace saturate::test
