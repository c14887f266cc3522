#include "common/machine/nvml.hpp"

#include <dlfcn.h>

#include "common/harness/runner.hpp"
#include "common/render/run_table.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/machines.hpp"
#include "tests/support/shell.hpp"

namespace saturate::test {
namespace {

class Idle : public Workload {
 public:
  void check() override {}
  void run() override {}
};

const Variant idle = Variant{"none"}.in({"idle", gpu_place, {{Use::read}}},
                                        [](Stage& /*stage*/) { return std::make_unique<Idle>(); });

class WithStandInDriver : public testing::Test {
 protected:
  // The loader then answers a request for the library's name with this one.
  std::shared_ptr<void> library{dlopen((tests_folder() / "libnvidia-ml.so.1").c_str(), RTLD_NOW),
                                dlclose};
  Machine machine = made_up_gpu_machine();
};

TEST_F(WithStandInDriver, RowsRecordClocksAndAreMarkedOnlyWhenHeldBack) {
  machine.gpus.devices[0].pci_address = "1980 2619 3";  // idle, and at the user's clocks
  machine.gpus.devices[1].pci_address = "1410 2619 4";  // at the power cap
  Runner runner(machine, {.iterations = 1, .repetitions = 2, .counters = true});
  const auto table_of = [&](int device) {
    return RunTable(Style()).add(runner.measure({{{"size", GiB}, {"device", device}}, {&idle}}));
  };
  EXPECT_THAT(table_of(0),
              AllOf(HasSubstr("GPU at 1980 MHz"), HasSubstr("2619 MHz"), Not(HasSubstr("none %"))));
  EXPECT_THAT(table_of(1), AllOf(HasSubstr("GPU at 1410 MHz"), HasSubstr("none %")));
}

TEST_F(WithStandInDriver, SeveralGpusGiveTheirWorst) {
  const std::map<std::string, double> worst{
      {gpu_clock, 1410}, {gpu_memory_clock, 1593}, {gpu_throttled, 1}};
  EXPECT_EQ(Nvml().clocks({"1410 2619 32", "1980 1593 0"}), worst);
}

TEST_F(WithStandInDriver, WhatItDoesNotTellIsUnavailableAndNotZero) {
  const Counters counters(Nvml(), {"1980 0 0"});
  EXPECT_FALSE(Nvml().clocks({"1980 0 0"}).contains(gpu_memory_clock));
  EXPECT_THAT(counters.unavailable().at("the GPU's driver does not tell"),
              ElementsAre(gpu_memory_clock));
}

TEST(Nvml, ComeFromTheRealDriver) {
  const Gpus& gpus = this_machine().gpus;
  if (gpus.devices.empty()) GTEST_SKIP() << gpus.why_none;
  EXPECT_GT(Nvml().clocks({gpus.devices[0].pci_address}).at(gpu_clock), 0);
}

}  // namespace
}  // namespace saturate::test
