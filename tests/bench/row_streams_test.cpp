#include "bench/sums/cpu/row_streams.hpp"

#include <gtest/gtest.h>

#include <random>
#include <vector>

namespace saturate::test {
namespace {

// The variants take this way only on some CPUs, and only past their caches.
template <class Isa>
class RowStreams : public testing::Test {};

using StreamedInstructionSets = testing::Types<NarrowIsa, WideIsa>;
TYPED_TEST_SUITE(RowStreams, StreamedInstructionSets, );

TYPED_TEST(RowStreams, SumEachRowThatTheyTakeAndWriteNoOther) {
  if (!TypeParam::missing().empty()) GTEST_SKIP() << TypeParam::missing();
  constexpr float unwritten = -1;
  std::mt19937_64 random(11);
  std::size_t taken = 0;
  for (int round = 0; round < 200; ++round) {
    std::vector<std::size_t> offsets{0, 1};
    for (std::size_t rows = random() % 40; rows > 0; --rows)
      offsets.push_back(offsets.back() + (random() % 20'000 >> random() % 17));
    const sums::Ragged shape{offsets.size() - 1, offsets.data(), offsets.back()};
    std::vector<float> values(shape.count);
    for (float& value : values) value = static_cast<float>(1 + random() % 100);
    std::vector<float> results(shape.rows, unwritten);
    sums::ThreadRows<TypeParam, float> thread{values.data(), shape.count, results.data(),
                                              Store::cached, true};

    const std::size_t first = random() % 2 * (random() % shape.rows);
    const std::size_t end = shape.rows - random() % 2 * (random() % (shape.rows - first));
    const std::size_t rest = sums::sum_rows_in_streams(thread, shape, first, end);
    ASSERT_LE(rest, end);
    taken += rest - first;
    for (std::size_t row = 0; row < shape.rows; ++row) {
      const float sum =
          std::accumulate(values.data() + offsets[row], values.data() + offsets[row + 1], 0.0F);
      ASSERT_EQ(results[row], row >= first && row < rest ? sum : unwritten) << round << ' ' << row;
    }
  }
  EXPECT_GT(taken, 1000U);
}

}  // namespace
}  // namespace saturate::test
