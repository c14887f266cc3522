#include "common/harness/together.hpp"

#include <algorithm>
#include <chrono>
#include <exception>
#include <vector>

#include "common/cpu/team.hpp"

namespace saturate {
namespace {

/// A stage for each GPU. Only its own thread touches it, because CUDA's current device and the
/// pinning of a team's caller belong to a thread.
class Lanes {
 public:
  explicit Lanes(const Stage& stage)
      : Lanes(stage, stage.machine().cpus_near(stage.config().devices)) {}
  Lanes(const Lanes&) = delete;
  Lanes& operator=(const Lanes&) = delete;
  ~Lanes() {
    drivers_.run([this](int lane) { stages_[static_cast<std::size_t>(lane)].reset(); });
  }

  [[nodiscard]] std::size_t size() const { return stages_.size(); }

  /// Calls `job(lane, stage)` on all lanes at once, and throws what any of them threw.
  template <class Job>
  void run(const Job& job) {
    std::vector<std::exception_ptr> failures(size());
    drivers_.run([&](int member) {
      const auto lane = static_cast<std::size_t>(member);
      try {
        job(lane, *stages_[lane]);
      } catch (...) {
        failures[lane] = std::current_exception();
      }
    });
    for (const std::exception_ptr& failure : failures) {
      if (failure) std::rethrow_exception(failure);
    }
  }

 private:
  using Cpus = std::vector<unsigned>;

  Lanes(const Stage& stage, const std::vector<Cpus>& cpus)
      : drivers_(stage.machine().topology, firsts_of(cpus)) {
    Config config = stage.config();
    for (std::size_t lane = 0; lane < cpus.size(); ++lane) {
      config.devices.assign(1, stage.config().devices[lane]);
      stages_.push_back(std::make_unique<Stage>(stage.machine(), config, cpus[lane]));
    }
  }

  static Cpus firsts_of(const std::vector<Cpus>& lists) {
    Cpus firsts(lists.size());
    std::ranges::transform(lists, firsts.begin(), [](const Cpus& cpus) { return cpus.front(); });
    return firsts;
  }

  Team drivers_;
  std::vector<std::unique_ptr<Stage>> stages_;
};

class Together : public Workload {
 public:
  Together(const Variant& variant, Lanes& lanes, std::size_t size)
      : lanes_(lanes), parts_(lanes.size()), bytes_(static_cast<double>(lanes.size() * size)) {
    lanes_.run([&](std::size_t lane, Stage& stage) { parts_[lane] = variant.set_up(stage); });
  }

  void check() override { on_all(&Workload::check); }

  void begin() override {
    on_all(&Workload::begin);
    calls_ = 0;
    start_ = std::chrono::steady_clock::now();
  }

  [[nodiscard]] bool needs_reset() const override { return parts_.front()->needs_reset(); }
  void reset() override { on_all(&Workload::reset); }

  void run() override {
    on_all(&Workload::run);
    ++calls_;
  }

  /// Times that the GPUs took by themselves may not overlap, and their rates would then add up to
  /// more than was ever moved. So each rate is one buffer for each GPU in the time of a whole call.
  Figures end() override {
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start_;
    Figures figures;
    lanes_.run([&](std::size_t lane, Stage& /*stage*/) {
      const Figures own = parts_[lane]->end();
      if (lane == 0) figures = own;
    });
    const double seconds = elapsed.count() / calls_;
    if (figures.seconds) figures.seconds = seconds;
    for (auto& [name, rate] : figures.rates) rate = bytes_ / seconds;
    return figures;
  }

 private:
  void on_all(void (Workload::*member)()) {
    lanes_.run([&](std::size_t lane, Stage& /*stage*/) { (*parts_[lane].*member)(); });
  }

  Lanes& lanes_;
  std::vector<std::unique_ptr<Workload>> parts_;
  double bytes_;
  double calls_ = 0;
  std::chrono::steady_clock::time_point start_;
};

}  // namespace

std::unique_ptr<Workload> set_up(const Variant& variant, Stage& stage) {
  if (copies_at_once(variant.family, stage.config()) == 1) return variant.set_up(stage);
  return std::make_unique<Together>(variant, stage.shared<Lanes>(), stage.config().size);
}

}  // namespace saturate
