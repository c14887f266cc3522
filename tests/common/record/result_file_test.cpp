#include "common/record/result_file.hpp"

#include <random>

#include "tests/support/result_files.hpp"

namespace saturate::test {
namespace {

using ::testing::DoubleEq;

saturate::Run read(const std::string& text) {
  const Folder folder;
  folder.write("file", text);
  return read_result_file(folder.path() / "file");
}

TEST(ResultFile, ReadsTheSameHoweverItWasSaved) {
  const std::string clean = result_file({repetitions(
      "a", {3, 1, 2}, R"(, "time_unit": "us", "x": NaN, "y": -Infinity, "bytes_per_second": 8)")});
  std::string wide = "\xFF\xFE";
  for (const char c : clean) wide += {c, '\0'};
  std::string crlf;
  for (const char c : clean) crlf += c == '\n' ? "\r\n" : std::string(1, c);
  for (const std::string& text : {clean, "\xEF\xBB\xBF" + crlf, wide}) {
    const Record result = read(text).records.at(0);
    EXPECT_DOUBLE_EQ(result.seconds, 2e-6);
    EXPECT_EQ(result.bytes_per_second, 8);
    EXPECT_THAT(result.repetitions(), ElementsAre(DoubleEq(3e-6), DoubleEq(1e-6), DoubleEq(2e-6)));
  }
}

TEST(ResultFile, TellsStatisticsFromRowsInFilesWithoutRunTypes) {
  const auto run = read(R"({"benchmarks": [
    {"name": "a_mean", "real_time": 10}, {"name": "a_stddev", "real_time": 1},
    {"name": "a_large", "real_time": 5}, {"name": "running_mean", "real_time": 7},
    {"name": "b/8", "real_time": 8}, {"name": "b_BigO", "big_o": "N"}, {"name": "b_RMS", "rms": 1},
    {"name": "skipped", "real_time": 0, "skipped": true}]})");
  const auto named = [](const char* name) { return testing::Property(&Record::name, name); };
  EXPECT_THAT(run.records,
              ElementsAre(named("a"), named("a_large"), named("running_mean"), named("b/8")));
  EXPECT_DOUBLE_EQ(run.records[0].find(Statistic::stddev)->seconds, 1e-9);
}

TEST(ResultFile, ReadsWhatOldVersionsWriteBesideJson) {
  const auto run = read(R"({"context": {
      "executable": "D:\_Dev\new\bench.exe",
      "host_name": "a\\b"
    }, "benchmarks": [{
      "name": "a",
      "bytes_per_second": inf,
      "real_time": 5,
      "cv": -nan
    }]})");
  EXPECT_EQ(run.host_name, R"(a\b)");
  EXPECT_DOUBLE_EQ(run.records.at(0).seconds, 5e-9);
}

TEST(ResultFile, TakesOnlyItsOwnLatencyRowsForSuch) {
  const std::string row = steady("latency/cpu/chase/1KiB", 1, R"(, "bytes_per_second": 8)");
  EXPECT_TRUE(read(result_file({row})).records.at(0).measures_bandwidth());
  EXPECT_FALSE(read(result_file({row}, R"("saturate_format_version": 1)"))
                   .records.at(0)
                   .measures_bandwidth());
}

TEST(ResultFile, FailsARowOfWhichOneRepetitionFailed) {
  const Record result = read(result_file({steady("a", 1), failing("a")})).records.at(0);
  EXPECT_EQ(result.error, "it broke");
  EXPECT_FALSE(result.measured());
}

TEST(ResultFile, KnowsTheCacheSizesOfOldVersions) {
  for (const char* size : {"262144", "256000", "256000000"}) {
    const std::string caches = fmt::format(R"("caches": [{{"level": 2, "size": {}}}])", size);
    EXPECT_EQ(describe(read(result_file({steady("a", 1)}, caches)).hardware), "L2 256 KiB");
  }
}

TEST(ResultFile, NamesTheFileAndWhyItIsOfNoUse) {
  for (const auto& [text, cause] : std::map<std::string, std::string>{
           {" \r\n", "it is empty"},
           {"name,iterations,real_time\na,1,2\n", "it is CSV"},
           {"Loading...\n{}", "line 1 is not JSON ('Loading...')"},
           {"{\n\"a\": \"\\n\\n\"\n}\nDone.\n", "line 4 is not JSON ('Done.')"},
           {"{\n\"a\": \"b\",\n  \"c\": oops,\n\"d\": 1}", "line 3 is not JSON ('\"c\": oops,')"},
           {R"({"name": 1})", "no list of"},
           {"[1]", "no list of"},
           {R"({"benchmarks": []})", "no rows"},
           {R"({"benchmarks": [1]})", "no name"},
           {R"({"benchmarks": [{"name": "a", "stats": {}}]})", "not from Google Benchmark"},
           {result_file({steady("a", 1, R"(, "time_unit": "h")")}), "'h' is not a time_unit"},
           {std::string(1000, '['), "truncated"},
           {std::string(1'000'000, '['), "nests past the limit of 1000 levels"},
           {result_file({}, R"("saturate_format_version": 999)"), "later release"}}) {
    EXPECT_THAT(message_of([&] { return read(text); }),
                AllOf(HasSubstr("/file'"), HasSubstr(cause)));
  }
  const Folder folder;
  expect_refusal("truncate -s 2G huge; offload_advisor huge", "limit of 1 GiB", folder);
  expect_refusal("offload_advisor /dev/zero", "not JSON", folder);
  expect_refusal("offload_advisor .", "Is a directory", folder);
}

TEST(ResultFile, CallsEveryBeginningTruncated) {
  const std::string whole = result_file({repetitions("a", {1.5, 2}, R"(, "ok": true, "x": NaN)")});
  for (std::size_t length = 1; length < whole.size() - 1; ++length) {
    EXPECT_THAT(message_of([&] { return read(whole.substr(0, length)); }), HasSubstr("truncated"))
        << length;
  }
}

TEST(ResultFile, ReadsOrRefusesADamagedFile) {
  const std::string whole =
      result_file({steady("a/device:1", 1e5), failing("b")},
                  R"("num_cpus": 2, "caches": [{"level": 1, "size": 1}], "gpus": [{"name": "G"}])");
  constexpr std::string_view symbols = "\"{}[],:e-9 \\x";
  std::mt19937 random(1);
  int refused = 0;
  for (int attempt = 0; attempt < 500; ++attempt) {
    std::string text = whole;
    text[random() % text.size()] = symbols[random() % symbols.size()];
    refused += message_of([&] { return read(text); }).starts_with("cannot use") ? 1 : 0;
  }
  EXPECT_THAT(refused, AllOf(testing::Gt(50), testing::Lt(450)));
}

}  // namespace
}  // namespace saturate::test
