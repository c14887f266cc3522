#include "common/render/run_table.hpp"

#include "common/base/terminal.hpp"
#include "tests/support/expect.hpp"

namespace saturate::test {
namespace {

const Variant simple{{"reduce", {"cpu"}, true, 1},
                     {.name = "avx2_simple", .sums_f32_in_double = true}};
const Variant tuned{simple.family, {.name = "avx2"}};

Row row(const Variant& variant, double rate, const Ceiling& ceiling = {.peak = 200e9}) {
  return {.variant = &variant,
          .config = {.size = GiB, .type = ElementType::f32, .threads = 16},
          .ceiling = ceiling,
          .statistics = {{"median", {.real_seconds = GiB / rate, .bytes_per_second = rate}},
                         {"cv", {.real_seconds = 0.012}}},
          .relative_error = 2.5e-9};
}

std::string table_of(const std::vector<Row>& rows) {
  ConsoleTable table({});
  const std::string lines = table.add(rows);
  return lines + table.footnotes();
}

TEST(ConsoleTable, ShowsEachFigureInItsColumn) {
  EXPECT_EQ(table_of({row(simple, 60e9), row(tuned, 150e9)}), R"(
reduce/cpu: 1GiB of f32
variant                  threads    GB/s    peak  saturation        of best  noise      time   error
reduce/cpu/avx2_simple *      16    60.0   200.0   30.0% ###.......   40.0%   1.2%   17.9 ms 2.5e-09
reduce/cpu/avx2               16   150.0   200.0   75.0% ########..  100.0%   1.2%   7.16 ms 2.5e-09

* sums in double: it widens every value, because a long running sum in f32 would be wrong
)");
}

TEST(ConsoleTable, NeitherClampsNorHidesAFigureAboveThePeak) {
  const std::string table = table_of({row(simple, 900e9, {.peak = 200e9, .partly_cached = true})});
  EXPECT_THAT(table, AllOf(HasSubstr("450.0%"), HasSubstr("! above the peak"),
                           HasSubstr("~ partly cached")));
  for (const std::string& line : lines_of(table)) EXPECT_LE(line.size(), line_width) << line;
}

TEST(ConsoleTable, GivesNoSaturationInACacheOrWithoutAPeak) {
  EXPECT_THAT(table_of({row(tuned, 900e9, {.cache = "L2"})}),
              AllOf(HasSubstr("fits in L2"), Not(HasSubstr("#"))));
  EXPECT_THAT(table_of({row(tuned, 90e9, {})}), AllOf(HasSubstr("unknown"), Not(HasSubstr("#"))));
}

TEST(ConsoleTable, NamesADegradedLinkAndEachDirectionsRate) {
  Row duplex = row(tuned, 60e9);
  duplex.link_shortfall = "it runs at x4";
  duplex.statistics["median"].counters = {{h2d_rate, 20e9}, {d2h_rate, 40e9}};
  EXPECT_THAT(table_of({duplex}),
              AllOf(HasSubstr("avx2 ^"), HasSubstr("^ degraded link: it runs at x4"),
                    HasSubstr("20.0 GB/s to the GPU, 40.0 GB/s to the host")));
}

TEST(ConsoleTable, AWrongRowShowsNoBandwidthAndIsNotTheBest) {
  Row wrong = row(simple, 190e9);
  wrong.error = "wrong result";
  EXPECT_THAT(table_of({wrong, row(tuned, 50e9)}),
              AllOf(HasSubstr("ERROR: wrong result"), Not(HasSubstr("190")), HasSubstr("100.0%")));
}

}  // namespace
}  // namespace saturate::test
