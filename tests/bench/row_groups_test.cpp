#include <gtest/gtest.h>

#include <random>
#include <vector>

#include "bench/sums/cpu/row_heads.hpp"

namespace saturate::test {
namespace {

// The variants take turns only on some CPUs, and only past their caches.
template <class Isa>
class RowGroups : public testing::Test {
 protected:
  void SetUp() override {
    if (!Isa::missing().empty()) GTEST_SKIP() << Isa::missing();
  }

  template <class T, class Shape>
  void expect_sums(const Shape& shape) {
    expect_sums<T>(shape, [&](auto& thread, std::size_t first, std::size_t end) {
      sums::sum_rows(thread, shape, first, end);
      return end;
    });
  }

  /// Of some of the rows, with and without streams. `sum` gives the first that it has left.
  template <class T, class Shape>
  void expect_sums(const Shape& shape, auto sum) {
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
      const std::size_t end = sum(thread, first, shape.rows - random() % 2 * (random() % 20));
      for (std::size_t row = 0; row < shape.rows; ++row) {
        const float expected = std::accumulate(values.data() + shape.begin(row),
                                               values.data() + shape.begin(row + 1), 0.0F);
        ASSERT_EQ(results[row], row >= first && row < end ? expected : unwritten) << row;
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

TYPED_TEST(RowGroups, SumTinyRaggedRowsByTheirHeadsWithTailsOfAnyLength) {
  for (const std::size_t longest : {5U, 9U, 17U, 40U, 513U, 65'537U, 65'540U}) {
    SCOPED_TRACE(longest);
    std::vector<std::size_t> offsets{0};
    while (offsets.size() < 3000) {
      const std::size_t most = this->random() % 10 == 0 ? std::min<std::size_t>(longest, 520) : 4;
      const std::size_t length = offsets.size() == 1000 ? longest : this->random() % (most + 1);
      offsets.push_back(offsets.back() + length);
    }
    const sums::Ragged shape{offsets.size() - 1, offsets.data(), offsets.back()};
    const auto by_heads = [&](auto& thread, std::size_t first, std::size_t end) {
      const std::size_t left = sums::sum_rows_by_heads(thread, shape, first, end);
      EXPECT_GT(left, 2800U);
      return left;
    };
    this->template expect_sums<Bf16>(shape, by_heads);
    this->template expect_sums<float>(shape, by_heads);
  }
}

TYPED_TEST(RowGroups, LeaveARowWhoseLengthLooksTinyIn32Bits) {
  std::vector<std::size_t> offsets(100, (std::size_t{1} << 32) + 1);
  offsets[0] = 0;
  const sums::Ragged shape{1 << 30, offsets.data(), std::size_t{1} << 33};
  alignas(cache_line) std::array<float, 100> results{};
  sums::ThreadRows<TypeParam, float> thread{nullptr, shape.count, results.data()};
  EXPECT_EQ(sums::sum_rows_by_heads(thread, shape, 0, 99), 0U);
}

}  // namespace
}  // namespace saturate::test
