// The vector variants instantiate the same templates without nvcc, and the linker keeps one copy
// of each. If the two compilers laid out a lambda differently, this test or theirs would fail.

#include <gtest/gtest.h>

#include <vector>

#include "bench/offload/cpu_sum.hpp"

namespace saturate::test {
namespace {

TEST(MixedCompilers, ATeamSumsAlikeInACudaFile) {
  const Topology topology;
  Team team(topology, 2);
  for (const std::size_t count : {std::size_t{1000}, 3 * MiB}) {
    const std::vector<float> values(count, 1);
    offload::CpuSum<float> sum(team, count * sizeof(float));
    EXPECT_EQ(sum(values), static_cast<double>(count));

    offload::Dealer<float> dealer(values);
    std::size_t taken = 0;
    const double rest = sum.beside(dealer, [&] { taken += dealer.take(7).size(); });
    EXPECT_EQ(rest, static_cast<double>(count - taken));
  }
}

}  // namespace
}  // namespace saturate::test
