#include "common/base/floats.hpp"

#include <cmath>

#include "tests/support/expect.hpp"

namespace saturate::test {
namespace {

template <class T>
void expect_every_value_by_its_definition(int fraction_bits, int bias) {
  for (int bits = 0; bits < 1 << 16; ++bits) {
    const int fraction = bits % (1 << fraction_bits);
    const int exponent = (bits & 0x7FFF) >> fraction_bits;
    const float value = from_bits<T>(static_cast<std::uint64_t>(bits));
    ASSERT_EQ(std::isnan(value), exponent > 2 * bias && fraction != 0) << bits;
    if (std::isnan(value)) continue;
    ASSERT_EQ(std::signbit(value), bits >= 1 << 15) << bits;
    ASSERT_EQ(std::abs(value), exponent > 2 * bias
                                   ? HUGE_VAL
                                   : std::ldexp(fraction + (exponent > 0 ? 1 << fraction_bits : 0),
                                                std::max(exponent, 1) - bias - fraction_bits))
        << bits;
  }
}

TEST(Floats, EveryF16Converts) { expect_every_value_by_its_definition<F16>(10, 15); }
TEST(Floats, EveryBf16Converts) { expect_every_value_by_its_definition<Bf16>(7, 127); }

}  // namespace
}  // namespace saturate::test
