// The shaped sums on data that is harder than what their families give them.

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <random>

#include "bench/sums/family.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/variants.hpp"

namespace saturate::test {
namespace {

class EverySum : public VariantTest {
 protected:
  /// Makes a new stage, and gives the variant's work on it.
  std::unique_ptr<Workload> set_up(std::size_t count, const char* type, std::size_t length) {
    Axes axes{{"size", count * size_of(type)},
              {"offset", 3 * size_of(type)},
              {"type", type},
              {"length", length}};
    if (variant.family.declares("spread")) axes.set("spread", "even");
    on_gpu ? axes.set("device", 0) : axes.set("threads", 3);
    return variant.set_up(stage.emplace(this_machine(), variant.family, axes));
  }

  Buffer& values() { return *stage->shared<Buffers>()[0]; }
  Buffer& sums() { return *stage->shared<Buffers>()[1]; }
  Buffer& offsets() { return *stage->shared<Buffers>()[2]; }

  /// Which sum the value at `index` is a term of.
  std::size_t sum_of(std::size_t index) {
    const std::size_t length = sums::length_of(stage->axes);
    if (variant.family.name == "columns") return index % length;
    if (variant.family.name == "rows") return index / length;
    std::size_t row = 0;
    for (std::size_t step = sums().view<float>().size(); step > 1; step -= step / 2) {
      if (offsets().get<std::size_t>(row + step / 2) <= index) row += step / 2;
    }
    return row;
  }

  std::optional<Stage> stage;
  std::mt19937_64 random{11};
};

// A kernel that took differences of running sums, or multiplied by a mask, would spread it.
TEST_P(EverySum, KeepsANanToItsOwnSum) {
  for (const std::size_t length : {3U, 17U, 1001U, 40'009U}) {
    const auto workload = set_up(200'000, "f32", length);
    workload->begin();
    const std::size_t index = random() % values().view<float>().size();
    const float nan = std::nanf("");
    values().put<float>(index, {&nan, 1});
    workload->run();
    const std::size_t own = sum_of(index);
    const std::size_t end = std::min(own + 40, sums().view<float>().size());
    for (std::size_t sum = own - std::min<std::size_t>(own, 40); sum < end; ++sum)
      ASSERT_EQ(std::isnan(sums().get<float>(sum)), sum == own) << length << ", sum " << sum;
  }
}

INSTANTIATE_TEST_SUITE_P(Registry, EverySum, variants_where([](const Variant& variant) {
                           return variant.family.declares("length");
                         }),
                         test_name);

using EveryTunedSum = EverySum;

TEST_P(EveryTunedSum, GivesTheSameBitsInEveryCall) {
  for (const std::size_t length : {29U, 1'000'003U}) {
    const auto workload = set_up(6'000'018, "f32", length);
    workload->begin();
    const auto some_sums = [&] {
      workload->run();
      const std::size_t count = sums().view<float>().size();
      std::vector<std::uint32_t> bits;
      for (std::size_t sum = 0; sum < count; sum += 1 + count / 50)
        bits.push_back(sums().get<std::uint32_t>(sum));
      return bits;
    };
    const std::vector<std::uint32_t> first = some_sums();
    for (int call = 0; call < 8; ++call) ASSERT_EQ(some_sums(), first) << length;
  }
}

INSTANTIATE_TEST_SUITE_P(Registry, EveryTunedSum, variants_where([](const Variant& variant) {
                           return variant.family.declares("length") && variant.role == Role::tuned;
                         }),
                         test_name);

using EveryRaggedSum = EverySum;

TEST_P(EveryRaggedSum, IsRightAtAnyOffsets) {
  constexpr std::size_t count = 300'007;
  // Each gives the offset of a row, before they are sorted.
  const std::vector<std::function<std::size_t(std::size_t)>> laws{
      [](std::size_t) { return 0; },
      [](std::size_t) { return count; },
      [](std::size_t) { return count / 2; },
      [&](std::size_t row) { return std::min(row, count); },
      [&](std::size_t row) { return count - std::min(row, count); },
      [&](std::size_t) { return random() % count / 1024 * 1024; },
      [&](std::size_t) { return random() % count / 8192 * 8192 + random() % 3; },
      [&](std::size_t) { return random() % count >> random() % std::bit_width(count); },
      [&](std::size_t) { return random() % 5 * 60'000 + random() % 700; }};
  for (const char* type : {"f32", "bf16"}) {
    for (const std::size_t mean : {1U, 7U, 2000U}) {
      const auto workload = set_up(count, type, mean);
      std::vector<std::size_t> all(count / mean + 1);
      for (std::size_t law = 0; law < laws.size(); ++law) {
        for (std::size_t row = 0; row < all.size(); ++row) all[row] = laws[law](row);
        std::ranges::sort(all);
        all.front() = 0;
        all.back() = count;
        offsets().put<std::size_t>(0, all);
        ASSERT_EQ(message_of<std::runtime_error>([&] { workload->check(); }), "nothing was thrown")
            << type << ", mean " << mean << ", law " << law;
      }
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Registry, EveryRaggedSum, variants_where([](const Variant& variant) {
                           return variant.family.name == "ragged";
                         }),
                         test_name);

}  // namespace
}  // namespace saturate::test
