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

TYPED_TEST(VectorArgmax, FindsAValueAtAnyPlaceInAnyStream) {
  if (!TypeParam::missing().empty()) GTEST_SKIP() << TypeParam::missing();
  constexpr std::size_t length = 701;
  std::vector<float> values(2 * length + 300);
  for (std::size_t index = 0; index < values.size(); ++index) {
    values[index] = 1;
    const argmax::Largest found =
        argmax::best_block<TypeParam, far_walk.streams>(std::span<const float>(values), length);
    ASSERT_EQ(found.value, 1) << index;
    ASSERT_EQ(found.index, index / length * length);
    values[index] = 0;
  }
}

TYPED_TEST(VectorArgmax, FindsTheFirstOfEqualValuesPastTheCaches) {
  if (!TypeParam::missing().empty()) GTEST_SKIP() << TypeParam::missing();
  Cpu cpu(this_machine(), this_machine().topology.spread(2));
  std::vector<std::uint8_t> values(70 * MiB + 77);
  ASSERT_FALSE(cpu.team().keeps_in_cache(values.size()));
  argmax::VectorArgmax<TypeParam, std::uint8_t> kernel(cpu);
  std::mt19937_64 random(5);
  // Each comes before all the others, by a distance of any magnitude.
  for (std::size_t first = values.size() - 1, round = 0; round < 24; ++round) {
    values[first] = 1;
    ASSERT_EQ(kernel(values).index, first);
    first -= 1 + random() % (std::size_t{2} << round);
  }
}

}  // namespace
}  // namespace saturate::test
