#include "common/harness/together.hpp"

#include <chrono>
#include <mutex>
#include <thread>

#include "tests/support/expect.hpp"
#include "tests/support/machines.hpp"

namespace saturate::test {
namespace {

/// Stands in for GPUs behind one engine: they take turns, and each times only its own.
class TakingTurns : public Workload {
 public:
  explicit TakingTurns(const Stage& stage) : device_(stage.axes.devices().at(0)) {}

  void check() override {
    if (device_ == 1) throw std::runtime_error("GPU 1 is wrong");
  }

  void run() override {
    static std::mutex engine;
    const std::scoped_lock lock(engine);
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }

  Figures end() override { return {0.01, {{h2d_rate, 1000 / 0.01}}}; }

 private:
  int device_;
};

const Variant turns =
    Variant{"turns"}.in({"memcpy",
                         {"duplex", Bound::link, Threads::none, GpuSets::each_then_all},
                         {{Use::read}, {Use::written}}},
                        [](Stage& stage) { return std::make_unique<TakingTurns>(stage); });

TEST(Together, DoesNotAddUpRatesThatNeverOverlapped) {
  const Machine machine = made_up_gpu_machine();
  Stage stage(machine, turns.family, {{"size", 1000}, {"device", "0,0,0"}});
  const auto workload = set_up(turns, stage);
  workload->begin();
  workload->run();
  const Figures figures = workload->end();
  EXPECT_GE(figures.seconds.value(), 0.03);
  EXPECT_DOUBLE_EQ(figures.rates.at(h2d_rate) * figures.seconds.value(), 3000);
}

TEST(Together, FailsIfAnyGpuDoes) {
  const Machine machine = made_up_gpu_machine();
  Stage stage(machine, turns.family, {{"size", 1000}, {"device", "0,1"}});
  EXPECT_EQ(message_of<std::runtime_error>([&] { set_up(turns, stage)->check(); }),
            "GPU 1 is wrong");
}

}  // namespace
}  // namespace saturate::test
