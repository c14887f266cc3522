// The vector sums on data that is harder than what the family gives them.

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <limits>
#include <memory>
#include <random>

#include "bench/reduce/cpu/vector_sum.hpp"
#include "tests/support/expect.hpp"

namespace saturate::test {
namespace {

/// One tile of memory mapped many times in a row: a huge array that costs no more than the tile.
std::shared_ptr<float> repeated_mapping(std::size_t tile, std::size_t tiles) {
  const std::size_t bytes = tile * tiles;
  const int file = memfd_create("tile", 0);
  auto* const start =
      static_cast<std::byte*>(mmap(nullptr, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  bool mapped = start != MAP_FAILED && ftruncate(file, static_cast<off_t>(tile)) == 0;
  for (std::size_t at = 0; mapped && at < bytes; at += tile) {
    mapped = mmap(start + at, tile, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_FIXED, file, 0) !=
             MAP_FAILED;
  }
  close(file);
  if (!mapped) throw std::runtime_error("cannot map the tiles");
  return {reinterpret_cast<float*>(start), [bytes](float* data) { munmap(data, bytes); }};
}

template <class Isa>
class VectorSum : public testing::Test {
 protected:
  void SetUp() override {
    if (!Isa::missing().empty()) GTEST_SKIP() << Isa::missing();
  }

  template <class T>
  reduce::Sum<T> sum(std::span<const T> values) {
    return values.size_bytes() < MiB ? reduce::vector_sum<Isa, near_walk>(values)
                                     : reduce::vector_sum<Isa, prefetched_read_walk>(values);
  }
};

using InstructionSets = testing::Types<NarrowIsa, WideIsa>;
TYPED_TEST_SUITE(VectorSum, InstructionSets, );

TYPED_TEST(VectorSum, KeepsItsPrecisionPast32BitCounts) {
  constexpr std::size_t tile = 4 * MiB;  // values
  constexpr std::size_t tiles = 1025;
  const auto values = repeated_mapping(tile * sizeof(float), tiles);
  // Equal values round the same way every time, so their errors do not cancel.
  std::fill_n(values.get(), tile, 1.1F);
  const double expected = double{1.1F} * tile * tiles;
  EXPECT_NEAR(this->template sum<float>({values.get(), tile * tiles}), expected, 1e-6 * expected);
}

TYPED_TEST(VectorSum, KeepsItsPrecisionWhenLargeValuesHideSmallOnes) {
  std::mt19937 random(5);
  for (const std::size_t count : {5'000UL, 2'000'000UL}) {
    std::vector<float> values(count);
    double expected = 0;
    for (float& value : values) expected += value = random() % 50 == 0 ? 1 : 0x1p-24F;
    EXPECT_NEAR(this->template sum<float>(values), expected, 1e-6 * expected);
  }
}

TYPED_TEST(VectorSum, IsExactOnTheExtremeIntegers) {
  using Limits = std::numeric_limits<std::int32_t>;
  for (const std::int32_t value : {Limits::min(), -1, 0xFFFF, Limits::max()}) {
    for (const std::int64_t count : {5'001, 2'000'001}) {
      const std::vector<std::int32_t> values(static_cast<std::size_t>(count), value);
      EXPECT_EQ(this->template sum<std::int32_t>(values), count * value);
    }
  }
}

}  // namespace
}  // namespace saturate::test
