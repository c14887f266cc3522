#include "common/harness/together.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <chrono>
#include <set>
#include <utility>
#include <vector>

#include "common/runtime/cpu/team.hpp"

namespace saturate {
namespace {

/// The CPUs of each lane: those near a GPU, or one for a thread that works apart.
std::vector<std::vector<unsigned>> cpus_of_lanes(const Stage& stage) {
  const Config& config = stage.config();
  if (!config.passes) return stage.machine().cpus_near(config.devices);
  std::vector<std::vector<unsigned>> lists;
  for (const unsigned cpu : stage.machine().topology.spread(config.threads.value())) {
    lists.emplace_back(1, cpu);
  }
  return lists;
}

Config config_of_lane(Config config, std::size_t lane) {
  if (config.passes) {
    config.size /= static_cast<std::size_t>(std::exchange(config.threads, 1).value());
    config.passes.reset();
  } else {
    const int device = config.devices[lane];
    config.devices.assign(1, device);
  }
  return config;
}

/// A stage for each GPU or thread. Only its own thread touches it, because CUDA's current device
/// and the pinning of a team's caller belong to a thread.
class Lanes {
 public:
  explicit Lanes(const Stage& stage) : Lanes(stage, cpus_of_lanes(stage)) {}
  Lanes(const Lanes&) = delete;
  Lanes& operator=(const Lanes&) = delete;
  ~Lanes() {
    drivers_.run([this](int lane) { stages_[static_cast<std::size_t>(lane)].reset(); });
  }

  [[nodiscard]] std::size_t size() const { return stages_.size(); }

  /// Calls `job(lane, stage)` on all lanes at once.
  template <class Job>
  void run(const Job& job) {
    drivers_.run([&](int member) {
      const auto lane = static_cast<std::size_t>(member);
      job(lane, *stages_[lane]);
    });
  }

 private:
  using Cpus = std::vector<unsigned>;

  Lanes(const Stage& stage, const std::vector<Cpus>& cpus)
      : drivers_(stage.machine().topology, firsts_of(cpus)) {
    for (std::size_t lane = 0; lane < cpus.size(); ++lane) {
      stages_.push_back(std::make_unique<Stage>(stage.machine(),
                                                config_of_lane(stage.config(), lane), cpus[lane]));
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
  Together(const Variant& variant, Lanes& lanes, const Config& config)
      : lanes_(lanes),
        parts_(lanes.size()),
        passes_(config.passes.value_or(1)),
        bytes_(static_cast<double>(copies_at_once(variant.family, config) * config.size)) {
    lanes_.run([&](std::size_t lane, Stage& stage) { parts_[lane] = variant.set_up(stage); });
    std::set<std::string> methods;
    for (const auto& part : parts_) methods.insert(part->method);
    method = fmt::to_string(fmt::join(methods, " or "));
  }

  void check() override { on_all(&Workload::check); }

  void begin() override {
    on_all(&Workload::begin);
    calls_ = 0;
    start_ = std::chrono::steady_clock::now();
  }

  [[nodiscard]] bool needs_reset() const override { return parts_.front()->needs_reset(); }
  void reset() override { on_all(&Workload::reset); }

  [[nodiscard]] std::size_t calls_per_run() const override { return passes_; }

  [[nodiscard]] std::optional<std::size_t> bytes() const override {
    const auto each = parts_.front()->bytes();
    return each ? std::optional(*each * parts_.size()) : std::nullopt;
  }

  void run() override {
    lanes_.run([this](std::size_t lane, Stage& /*stage*/) {
      for (std::size_t pass = 0; pass < passes_; ++pass) parts_[lane]->run();
    });
    calls_ += static_cast<double>(passes_);
  }

  [[nodiscard]] std::optional<double> relative_error() const override {
    std::optional<double> worst;
    for (const auto& part : parts_) worst = std::max(worst, part->relative_error());
    return worst;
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
  std::size_t passes_;
  double bytes_;
  double calls_ = 0;
  std::chrono::steady_clock::time_point start_;
};

}  // namespace

std::unique_ptr<Workload> set_up(const Variant& variant, Stage& stage) {
  const Config& config = stage.config();
  if (copies_at_once(variant.family, config) == 1 && !config.passes) return variant.set_up(stage);
  return std::make_unique<Together>(variant, stage.shared<Lanes>(), config);
}

}  // namespace saturate
