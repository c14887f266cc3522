#include <gtest/gtest.h>

#include <random>
#include <vector>

#include "bench/sums/cpu/thread_rows.hpp"

namespace saturate::test {
namespace {

// The variants take turns only on some CPUs, and only past their caches.
template <class Isa>
class RowGroups : public testing::Test {
 protected:
  void SetUp() override {
    if (!Isa::missing().empty()) GTEST_SKIP() << Isa::missing();
  }

  /// Of some of the rows, with and without streams.
  template <class T, class Shape>
  void expect_sums(const Shape& shape) {
    constexpr float unwritten = -1;
    std::vector<T> values(shape.values());
    for (T& value : values) {
      const auto whole = static_cast<float>(1 + random() % 100);
      if constexpr (std::is_same_v<T, Bf16>) {
        value = to_bf16(whole);
      } else {
        value = whole;
      }
    }
    for (const bool in_streams : {false, true}) {
      std::vector<float> results(shape.rows, unwritten);
      sums::ThreadRows<Isa, T> thread{values.data(), values.size(), results.data(),
                                      Store::non_temporal, in_streams};
      const std::size_t first = random() % 20;
      const std::size_t end = shape.rows - random() % 2 * (random() % 20);
      sums::sum_rows(thread, shape, first, end);
      for (std::size_t row = 0; row < shape.rows; ++row) {
        const float sum = std::accumulate(values.data() + shape.begin(row),
                                          values.data() + shape.begin(row + 1), 0.0F);
        ASSERT_EQ(results[row], row >= first && row < end ? sum : unwritten) << row;
      }
    }
  }

  std::mt19937_64 random{13};
};

using GroupedInstructionSets = testing::Types<NarrowIsa, WideIsa>;
TYPED_TEST_SUITE(RowGroups, GroupedInstructionSets, );

TYPED_TEST(RowGroups, SumTheRowsOfAMatrixAtEveryShortLength) {
  for (std::size_t length = 1; length <= 270; ++length) {
    SCOPED_TRACE(length);
    const sums::Matrix shape{100 + this->random() % 100, length};
    this->template expect_sums<Bf16>(shape);
    this->template expect_sums<float>(shape);
  }
}

TYPED_TEST(RowGroups, SumRaggedRowsWithLongOnesAmongThem) {
  for (std::size_t longest = 2; longest < 100; ++longest) {
    SCOPED_TRACE(longest);
    std::vector<std::size_t> offsets{0, 1};
    while (offsets.size() < 500)
      offsets.push_back(offsets.back() +
                        this->random() % (this->random() % 900 == 0 ? 20'000 : longest));
    this->template expect_sums<Bf16>(
        sums::Ragged{offsets.size() - 1, offsets.data(), offsets.back()});
  }
}

}  // namespace
}  // namespace saturate::test
