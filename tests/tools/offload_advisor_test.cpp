#include <cmath>
#include <random>

#include "common/analysis/curve.hpp"
#include "common/analysis/offload/model.hpp"
#include "tests/support/result_files.hpp"

namespace saturate::test {
namespace {

using namespace advisor;

const std::string exercise = "offload_advisor --link=15.75GB/s --gpu=8TFLOP/s --cpu=400GFLOP/s ";

Parsed advice(const std::string& command, const Folder& folder = Folder()) {
  const Outcome outcome = shell(command + " --format=json", folder);
  EXPECT_EQ(outcome.err, "");
  return Parsed(outcome.out);
}

TEST(Advisor, SolvesTheExercise) {
  const Parsed answer = advice(exercise);
  const Parsed& per_byte = answer["break_even_flop_per_byte"];
  EXPECT_THAT(per_byte.keys(), ElementsAre("overlapped", "serial", "split"));
  EXPECT_NEAR(per_byte["overlapped"].number(), 25.397, 0.001);
  EXPECT_NEAR(per_byte["serial"].number(), 26.734, 0.001);
  EXPECT_NEAR(per_byte["split"].number(), 25.397, 0.001);
  EXPECT_NEAR(answer["break_even_flop_per_value"]["serial"].number(), 106.934, 0.001);
  EXPECT_NEAR(answer["concurrent_gain"]["at_balance"].number(), 2, 1e-9);
  EXPECT_NEAR(answer["concurrent_gain"]["limit"].number(), 21, 1e-9);
  EXPECT_THAT(shell(exercise).out, AllOf(HasSubstr("25.4"), HasSubstr("26.7"), HasSubstr("106.9")));
}

TEST(Advisor, SaysWhenAGpuNeverPays) {
  for (const std::string gpu : {"--gpu=100GFLOP/s", "--gpu='0.4 tflops'"}) {
    const Parsed per_byte = advice(exercise + gpu)["break_even_flop_per_byte"];
    EXPECT_TRUE(per_byte["overlapped"].is_null());
    EXPECT_TRUE(per_byte["serial"].is_null());
    EXPECT_NEAR(per_byte["split"].number(), 25.397, 0.001);
    EXPECT_THAT(shell(exercise + gpu).out, HasSubstr("never"));
  }
}

TEST(Advisor, PredictsTimesSplitsAndBottlenecks) {
  const Parsed strategies =
      advice(exercise + "--link=10GB/s --intensity=100 --size=1GB --latency=1ms")["prediction"];
  EXPECT_NEAR(strategies["cpu"]["seconds"].number(), 0.25, 1e-9);
  EXPECT_NEAR(strategies["overlapped"]["seconds"].number(), 0.101, 1e-9);
  EXPECT_NEAR(strategies["serial"]["seconds"].number(), 0.1135, 1e-9);
  EXPECT_NEAR(strategies["split"]["gpu_share"].number(), 20.0 / 21, 1e-9);
  EXPECT_NEAR(strategies["concurrent"]["seconds"].number(), 1.01 / 14, 1e-9);
  EXPECT_EQ(strategies["serial"]["bottleneck"], "link");

  const Parsed small =
      advice(exercise + "--intensity=1 --size=4KiB --latency=10us --memory=50GB/s")["prediction"];
  EXPECT_EQ(small["cpu"]["bottleneck"], "host memory");
  EXPECT_EQ(small["overlapped"]["bottleneck"], "link latency");
  EXPECT_EQ(small["concurrent"]["gpu_share"].number(), 0);
}

TEST(Model, AgreesWithTheClosedFormsAndASearchOverSplits) {
  std::mt19937 random(8);
  const auto around = [&](double centre) {
    return centre * std::exp(std::normal_distribution(0.0, 2.0)(random));
  };
  for (int trial = 0; trial < 200; ++trial) {
    const double link = around(2e10);
    const double gpu = around(5e12);
    const double cpu = around(5e11);
    const Speeds hardware{link, gpu, cpu};
    EXPECT_NEAR(break_even(hardware, Strategy::split).value() * link / cpu, 1, 1e-6);
    EXPECT_NEAR(break_even(hardware, Strategy::overlapped).value_or(0) * link / cpu,
                gpu > cpu ? 1 : 0, 1e-6);
    EXPECT_NEAR(break_even(hardware, Strategy::serial).value_or(0) * link * (1 / cpu - 1 / gpu),
                gpu > cpu ? 1 : 0, 1e-6);

    const double intensity = around(25);
    const double best = predict(hardware, Strategy::split, {intensity, 1}).seconds;
    for (int percent = 0; percent <= 100; ++percent) {
      const double share = percent / 100.0;
      EXPECT_LE(best * (1 - 1e-9),
                share / link + intensity * std::max(share / gpu, (1 - share) / cpu));
    }
    EXPECT_LE(predict(hardware, Strategy::concurrent, {intensity, 1}).seconds, best * (1 + 1e-9));
  }
}

TEST(Model, CountsWhatMemoryAllows) {
  Speeds hardware{.link = 50e9, .gpu = 8e12, .cpu = 4e11, .memory = 20e9};
  EXPECT_EQ(break_even(hardware, Strategy::overlapped), 0);
  hardware.dram = 60e9;
  EXPECT_DOUBLE_EQ(concurrent_gain(hardware, 1), 3);
}

TEST(Curve, FindsWhereARateIsReachedAndWhereTwoCross) {
  Curve transfers;
  for (const double bytes : {4e3, 64e3, 1e6, 16e6, 1e9})
    transfers[bytes] = bytes / (10e-6 + bytes / 50e9);
  EXPECT_NEAR(size_reaching(transfers, 25e9).value(), 500e3, 1);
  EXPECT_NEAR(size_reaching(transfers, 45e9).value(), 4.5e6, 1);
  EXPECT_EQ(size_reaching(transfers, 50e9), std::nullopt);

  const Curve cpu{{8, 100}, {16, 50}, {32, 25}};
  EXPECT_NEAR(crossover(cpu, {{8, 40}, {16, 40}, {32, 40}}).value(), 20, 1e-9);
  EXPECT_EQ(crossover(cpu, {{8, 200}, {32, 200}}), 0);
  EXPECT_EQ(crossover(cpu, {{8, 200}, {32, 20}}), std::nullopt);
}

/// A sweep of a machine with a 50 GB/s link, a 20 TFLOP/s GPU, and 1 TFLOP/s and 100 GB/s in the
/// CPU.
std::string sweep_file(int highest_intensity = 8192) {
  std::string text =
      R"({"benchmarks": [{"name": "x_cv", "run_type": "aggregate", "real_time": NaN},)";
  const auto add = [&](const std::string& name, double rate, double microseconds = 1) {
    text += fmt::format(
        R"({{"name": "{}/real_time", "real_time": {}, "time_unit": "us", "bytes_per_second": {}}},)"
        "\r\n",
        name, microseconds, rate);
  };
  for (int intensity = 1; intensity <= highest_intensity; intensity *= 2) {
    const std::string rest = fmt::format("/fma/f32/1GiB/flop_per_byte:{}", intensity);
    add("intensity/cpu" + rest + "/threads:8", std::min(100e9, 1e12 / intensity));
    add("intensity/link" + rest + "/device:0", std::min(50e9, 20e12 / intensity));
    add("intensity/link" + rest + "/device:1", std::min(25e9, 20e12 / intensity));
  }
  add("memcpy/h2d/pinned/4KiB/device:0", 512e6, 8);
  add("memcpy/h2d/pinned/1GiB/device:0,1", 75e9);
  return text +
         R"({"name": "memcpy/h2d/pinned/1GiB/device:0/real_time", "error_occurred": true, "real_time": 1, "bytes_per_second": 9e12}]})";
}

TEST(Advisor, TakesItsFiguresFromResultsUnlessStated) {
  const Folder folder;
  folder.write("my sweep.json", "\xEF\xBB\xBF" + sweep_file());
  const auto overlapped = [&](const std::string& flags) {
    return advice("offload_advisor 'my sweep.json' " + flags,
                  folder)["break_even_flop_per_byte"]["overlapped"]
        .number();
  };
  EXPECT_NEAR(overlapped(""), 20, 1e-6);
  EXPECT_NEAR(overlapped("--device=1"), 40, 1e-6);
  EXPECT_NEAR(overlapped("--link=80Gbit/s"), 100, 1e-6);
  EXPECT_NEAR(overlapped("--size=400kB"), 40, 1e-6);  // the latency doubles the transfer's time
  const Parsed answer = advice("offload_advisor <(cat 'my sweep.json')", folder);
  EXPECT_NEAR(answer["measured_crossover_flop_per_byte"].number(), 20, 1e-6);
  EXPECT_EQ(answer["hardware"]["gpu_flop_per_second"].number(), 20e12);
}

TEST(Advisor, TakesTheMemorysRateFromUndisturbedRowsPastTheCaches) {
  const Folder folder;
  const auto sum = [](const char* size, double rate, const char* more) {
    return repetitions(fmt::format("reduce/cpu/avx2/f32/{}/threads:8/real_time", size), {1},
                       fmt::format(R"(, "bytes_per_second": {}{})", rate, more));
  };
  folder.write("a.json", result_file({sum("64MiB", 225e9, R"(, "label": "partly cached")"),
                                      sum("1GiB", 170e9, "")}));
  folder.write("b.json", result_file({sum("1GiB", 50e9, R"(, "disturbed": "a quota")")}));
  const Outcome outcome = shell(exercise + "a.json b.json --format=json", folder);
  EXPECT_EQ(Parsed(outcome.out)["hardware"]["memory_bytes_per_second"].number(), 170e9);
  EXPECT_THAT(outcome.err, HasSubstr("left out 1 disturbed row"));
}

TEST(Advisor, ReadsWhatSaturateWrites) {
  const Outcome outcome = shell(
      "saturate --sweep=intensity --benchmark_filter='cpu.*byte:(1|8192)/' --size=64KiB "
      "--threads=1 "
      "--benchmark_min_time=20x --benchmark_out=cpu.json && sed -i /disturbed/d cpu.json && "
      "offload_advisor cpu.json --link=1GB/s "
      "--gpu=1PFLOP/s");
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.out, testing::ContainsRegex("CPU's FLOP ceiling .* from the results"));
}

TEST(Advisor, RefusesWhatItCannotUseInOneLine) {
  const Folder folder;
  folder.write("short", sweep_file(64));
  for (const auto& [arguments, cause] :
       {std::pair{"", "--link=<number>GB/s --gpu=<number>TFLOP/s --cpu="},
        {"absent", "'absent': No such file"},
        {"short", "give --gpu=<number>TFLOP/s,"},
        {"short --device=5", "no rows of GPU 5"},
        {"--link=16Gb/s", "bits or bytes"},
        {"--gpu=8TB/s", "--gpu: '8TB/s' is not a rate of FLOPs"},
        {"--cpu=0GFLOP/s", "not a usable rate"},
        {"--latency=10", "does not end in s"},
        {"--intensity=-1", "--intensity"}}) {
    const Outcome outcome = shell(std::string("offload_advisor ") + arguments, folder);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_THAT(lines_of(outcome.err), ElementsAre(HasSubstr(cause)));
  }
}

}  // namespace
}  // namespace saturate::test
