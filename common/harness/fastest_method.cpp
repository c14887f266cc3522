#include "common/harness/fastest_method.hpp"

#include <algorithm>
#include <chrono>
#include <limits>
#include <memory>
#include <utility>

#include "common/harness/calls.hpp"
#include "common/runtime/cpu/cpu.hpp"

namespace saturate {
namespace {

using Seconds = std::chrono::duration<double>;

constexpr std::size_t largest_share_tried = 128 * MiB;  // which keeps a trial short
constexpr std::size_t largest_size_alone = 2 * MiB;
constexpr int rounds = 3;
constexpr Seconds least_sample_time{200e-6};
constexpr double clear_gain = 1.01;

/// The row's data again, for its first thread alone.
struct Alone {
  explicit Alone(Stage& all)
      : stage(all.machine(), on_one_thread(all.config()),
              {all.shared<Cpu>().team().cpus().front()}) {}

  static Config on_one_thread(Config config) {
    config.threads = 1;
    return config;
  }

  Stage stage;
};

struct Candidate {
  std::unique_ptr<Workload> workload;
  Seconds best{std::numeric_limits<double>::infinity()};
};

bool is_near_caches(const Family& family, Stage& stage) {
  const auto cpus = stage.shared<Cpu>().team().cpus();
  const auto caches = stage.machine().topology.caches(cpus);
  const std::size_t bytes = stage.config().size * static_cast<std::size_t>(family.buffers);
  return bytes / cpus.size() <= largest_share_tried &&
         (caches.empty() || bytes < cache_multiple * caches.back().bytes);
}

std::unique_ptr<Workload> set_up_way(const Way& way, Stage& stage, bool alone = false) {
  std::unique_ptr<Workload> workload = way.set_up(stage);
  workload->method = std::string(way.name) + (alone ? " on one thread" : "");
  workload->on_one_thread = alone;
  return workload;
}

/// The time for one call. The batches before the last leave the caches as this way keeps them.
Seconds sample(Workload& workload) {
  workload.begin();
  for (int calls = 1;; calls *= 2) {
    const Seconds each(time_calls(workload, [left = calls]() mutable { return left-- > 0; }));
    const Seconds elapsed = each * calls;
    const int least_calls = elapsed > 20 * least_sample_time ? 2 : 4;
    if (calls < least_calls || elapsed < least_sample_time) continue;
    workload.end();
    return each;
  }
}

std::unique_ptr<Workload> winner_among(std::vector<Candidate> candidates) {
  for (const Candidate& candidate : candidates) candidate.workload->check();
  for (int round = 0; round < rounds; ++round) {
    for (auto& [workload, best] : candidates) best = std::min(best, sample(*workload));
  }
  Candidate* winner = &candidates.front();
  for (Candidate& candidate : candidates) {
    if (candidate.best * clear_gain < winner->best) winner = &candidate;
  }
  return std::move(winner->workload);
}

}  // namespace

Variant fastest_way(const About& about, std::string_view far,
                    const std::vector<Variant>& variants) {
  const Family family = variants.front().family;
  std::vector<Way> ways;
  ways.reserve(variants.size());
  for (const Variant& variant : variants) ways.push_back({variant.about.name, variant.set_up});
  const auto set_up = [family, ways,
                       untried = *std::ranges::find(ways, far, &Way::name)](Stage& stage) {
    if (!is_near_caches(family, stage)) return untried.set_up(stage);
    std::vector<Candidate> candidates;
    candidates.reserve(2 * ways.size());
    for (const Way& way : ways) candidates.push_back({set_up_way(way, stage)});
    if (stage.config().threads > 1 && stage.config().size <= largest_size_alone) {
      Stage& alone = stage.shared<Alone>().stage;
      for (const Way& way : ways) candidates.push_back({set_up_way(way, alone, true)});
    }
    return winner_among(std::move(candidates));
  };
  return {family, about, set_up, std::move(ways)};
}

}  // namespace saturate
