#include "common/harness/options.hpp"

#include "tests/support/expect.hpp"

namespace saturate::test {
namespace {

Options parse(const std::vector<std::string>& arguments) {
  return parse_options(arguments).value();
}

TEST(Options, ListsTakeCommasRepeatsSpacesAndAnyCase) {
  const Options options = parse({"--size=4KiB, 1 mb", "--size", "3", "--type=F64 ,i32",
                                 "--threads= 2,3\r", "--peak=Host: 200 GB/s,gpu:3TB/s"});
  EXPECT_THAT(options.selection.given("size"), ElementsAre(4096, 1'000'000, 3));
  EXPECT_THAT(options.selection.given("type"), ElementsAre("f64", "i32"));
  EXPECT_THAT(options.selection.given("threads"), ElementsAre(2, 3));
  EXPECT_EQ(options.peaks.host, 200e9);
  EXPECT_EQ(options.peaks.gpu, 3e12);
}

TEST(Options, AxisTakesAnyAxisAsItsOwnFlagWould) {
  const Selection selection = parse({"--axis= Size =4KiB, 1 mb", "--size=3", "--axis",
                                     "FLOP_per_byte=016", "--axis=type=F64", "--sweep=Intensity"})
                                  .selection;
  EXPECT_THAT(selection.given("size"), testing::UnorderedElementsAre(4096, 1'000'000, 3));
  EXPECT_THAT(selection.given("flop_per_byte"), ElementsAre(16));
  EXPECT_THAT(selection.given("type"), ElementsAre("f64"));
  EXPECT_EQ(selection.sweep, "flop_per_byte");
}

TEST(Options, ASweepChoosesItsVariantsUnlessAnAxisNamesAFamily) {
  EXPECT_THAT(parse({"--sweep=size"}).selection.filter, HasSubstr("^reduce/cpu/"));
  EXPECT_EQ(parse({"--sweep=size", "--axis=flop_per_byte=8"}).selection.filter, "");
}

TEST(Options, ACommaWithinANumberIsNotTakenForAList) {
  for (const char* argument : {"--size=1,5GiB", "--size=4KiB,1,5 GB", "--size=1,024",
                               "--size=1,2,4MiB", "--peak=host:204,8GB/s"}) {
    EXPECT_THAT(message_of([&] { return parse({argument}); }),
                HasSubstr("within one value or between two"))
        << argument;
  }
  EXPECT_THAT(parse({"--size=1B,5kB,4096,1kB,7,100,2, 3kB"}).selection.given("size"),
              ElementsAre(1, 5000, 4096, 1000, 7, 100, 2, 3000));
}

TEST(Options, MinTimeTakesTheSpellingOfEveryLibraryVersion) {
  EXPECT_EQ(parse({"--benchmark_min_time=0.25"}).timing.min_seconds, 0.25);
  EXPECT_EQ(parse({"--benchmark_min_time=0.25s"}).timing.min_seconds, 0.25);
  EXPECT_EQ(parse({"--benchmark_min_time=7x"}).timing.iterations, 7);
  EXPECT_EQ(parse({"--benchmark_min_time=0"}).timing.iterations, 1);
}

TEST(Options, TheLastValueCounts) {
  const Options options = parse({"--benchmark_filter=a", "--benchmark_filter=[bc]",
                                 "--benchmark_list_tests", "--benchmark_list_tests=false"});
  EXPECT_EQ(options.selection.filter, "[bc]");
  EXPECT_FALSE(options.list);
}

TEST(Options, AnEmptyValueDoesNotSwallowTheNextFlag) {
  const Options options = parse({"--benchmark_filter=", "--info"});
  EXPECT_EQ(options.selection.filter, "");
  EXPECT_TRUE(options.info);
}

TEST(Options, ARefusalNamesTheFlag) {
  for (const std::string argument : {"--size=",
                                     "--size=,",
                                     "--type=f8",
                                     "--threads=0",
                                     "--threads=1.5",
                                     "--device=-1",
                                     "--offset=x",
                                     "--axis=size",
                                     "--axis=colour=1",
                                     "--axis=flop_per_byte=0",
                                     "--axis=size=1,5GiB",
                                     "--sweep=colour",
                                     "--peak=200GB/s",
                                     "--peak=disk:1GB/s",
                                     "--benchmark_min_time=5ms",
                                     "--benchmark_min_time=nan",
                                     "--benchmark_min_time=0x",
                                     "--benchmark_repetitions=0",
                                     "--benchmark_format=xml",
                                     "--benchmark_time_unit=h",
                                     "--benchmark_color=blue",
                                     "--benchmark_context=key",
                                     "--benchmark_list_tests=perhaps"}) {
    EXPECT_THAT(message_of([&] { return parse({argument}); }),
                HasSubstr(argument.substr(0, argument.find('='))))
        << argument;
  }
}

}  // namespace
}  // namespace saturate::test
