#include "common/base/units.hpp"

#include <random>

#include "tests/support/expect.hpp"

namespace saturate::test {
namespace {

TEST(Units, ReadsSizesAsPeopleTypeThem) {
  EXPECT_EQ(parse_bytes("4096"), 4096);
  EXPECT_EQ(parse_bytes("4KiB"), 4096);
  EXPECT_EQ(parse_bytes(" 4 kib\r"), 4096);
  EXPECT_EQ(parse_bytes("4Ki"), 4096);
  EXPECT_EQ(parse_bytes("4KB"), 4000);
  EXPECT_EQ(parse_bytes("1.5GiB"), 1'610'612'736);
  EXPECT_EQ(parse_bytes("1.1GB"), 1'100'000'000);
  EXPECT_EQ(parse_bytes("1e9"), 1'000'000'000);
  EXPECT_EQ(parse_bytes("17179869185B"), 17'179'869'185);
}

TEST(Units, NamesWhatIsWrongWithASize) {
  const auto refusal = [](const char* text) {
    return message_of([&] { return parse_bytes(text); });
  };
  EXPECT_THAT(refusal("1G"), AllOf(HasSubstr("ambiguous"), HasSubstr("GB"), HasSubstr("GiB")));
  EXPECT_THAT(refusal("1Gbit"), HasSubstr("unknown unit"));
  EXPECT_THAT(refusal("1.5"), HasSubstr("whole number"));
  EXPECT_THAT(refusal("1e30"), HasSubstr("limit"));
  for (const char* text : {"", "GiB", "-1", "nan", "inf"}) {
    EXPECT_THAT(refusal(text), HasSubstr("does not start with a number")) << text;
  }
}

TEST(Units, KeepsBytesAndBitsApartInRates) {
  EXPECT_DOUBLE_EQ(parse_rate("204.8GB/s"), 204.8e9);
  EXPECT_DOUBLE_EQ(parse_rate("2 GiB/s"), 2.0 * GiB);
  EXPECT_DOUBLE_EQ(parse_rate("105Gbit/s"), 105e9 / 8);
  EXPECT_DOUBLE_EQ(parse_rate("105Gbps"), 105e9 / 8);
  EXPECT_THAT(message_of([] { return parse_rate("105Gb/s"); }), HasSubstr("bits or bytes"));
  EXPECT_THAT(message_of([] { return parse_rate("204.8"); }), HasSubstr("not a rate"));
  EXPECT_THAT(message_of([] { return parse_rate("0GB/s"); }), HasSubstr("not a usable rate"));
}

TEST(Units, EverySizeSurvivesItsName) {
  std::mt19937_64 random(1);
  for (int trial = 0; trial < 10'000; ++trial) {
    std::size_t bytes = random() % 1000;
    for (auto factors = random() % 5; factors > 0; --factors) bytes *= 998 + random() % 14 * 2;
    ASSERT_EQ(parse_bytes(exact_bytes(bytes)), bytes) << exact_bytes(bytes);
  }
}

TEST(Units, PrintsForPeople) {
  EXPECT_EQ(exact_bytes(1216 * MiB), "1216MiB");
  EXPECT_EQ(in_billions(3352.32e9), "3352.3");
  EXPECT_EQ(in_billions(9.517e9), "9.52");
  EXPECT_EQ(in_billions(4.5e5), "0.00045");
  EXPECT_EQ(rounded_seconds(9.43e-6), "9.43 us");
  EXPECT_EQ(rounded_seconds(0.25, time_units.back()), "250000000 ns");
}

}  // namespace
}  // namespace saturate::test
