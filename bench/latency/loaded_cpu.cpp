// One thread's latency while the others read, at `load` percent of the pace that they can keep up.

#include <atomic>

#include "bench/latency/chase.hpp"
#include "bench/latency/family.hpp"
#include "common/base/wall_time.hpp"
#include "common/runtime/cpu/prefetch.hpp"

namespace saturate::latency {
namespace {

using Clock = std::chrono::steady_clock;

// Small, so that a paced thread draws evenly rather than in bursts.
constexpr std::size_t block_bytes = 4 * KiB;

/// One thread's reading of its own part of the buffer, round and round.
struct Load {
  /// Starts a block no more often than once in each `interval`.
  void read_until(const std::atomic<bool>& done, Seconds interval) {
    const auto start = Clock::now();
    for (double turn = 0; !part.empty() && !done.load(std::memory_order_relaxed);) {
      if (interval > Seconds() && Clock::now() - start < turn * interval) continue;
      read_block();
      ++turn;
    }
    reading += Clock::now() - start;
  }

  /// A byte of each line, which makes the whole of it come.
  void read_block() {
    const std::size_t end = std::min(position + block_bytes, part.size());
    for (std::size_t at = position; at < end; at += cache_line) {
      prefetch_after<cache_line, Prefetch::into_l2>(&part[at], 2 * KiB);
      static_cast<void>(*static_cast<const volatile std::byte*>(&part[at]) == std::byte{});
    }
    bytes += static_cast<double>(end - position);
    position = end == part.size() ? 0 : end;
  }

  std::span<const std::byte> part;
  std::size_t position = 0;
  double bytes = 0;
  Seconds reading{};
};

class LoadedChase : public Chase {
 public:
  explicit LoadedChase(Stage& stage)
      : Chase(stage), team_(stage.on<Cpu>().team()), loads_(team_.cpus().size()) {
    Buffer& buffer = *stage.buffers(stage.on<Cpu>())[1];
    buffer.write(Pattern::noise());
    const std::size_t percent = stage.axes.at("load");
    if (percent == 0) return;
    team_.for_each_chunk(buffer.view().size(), [&](int member, Range chunk) {
      if (member > 0) loads_[static_cast<std::size_t>(member)].value.part = chunk.of(buffer.view());
    });
    if (percent == 100) return;
    for (int round = 0; round < 20; ++round) LoadedChase::run();
    const double each = total_rate() / (team_.size() - 1);
    if (each > 0) interval_ = Seconds(block_bytes / each * 100 / static_cast<double>(percent));
  }

  void begin() override {
    for (auto& [load] : loads_) load = {load.part, load.position};
    chasing_ = {};
    runs_ = 0;
  }

  void run() override {
    Padded<std::atomic<bool>> done;
    team_.run([this, &done](int member) {
      if (member > 0)
        return loads_[static_cast<std::size_t>(member)].value.read_until(done.value, interval_);
      chasing_ += wall_time([this] { Chase::run(); });
      done.value = true;
    });
    ++runs_;
  }

  Figures end() override {
    Chase::end();
    return {chasing_.count() / (runs_ * run_loads), {{load_rate, total_rate()}}};
  }

 private:
  /// Over the time of the chase, so that a thread that was kept from its CPU counts for less.
  [[nodiscard]] double total_rate() const {
    double rate = 0;
    for (const auto& [load] : loads_) rate += load.bytes / std::max(load.reading, chasing_).count();
    return rate;
  }

  Team& team_;
  std::vector<Padded<Load>> loads_;  // the first, which is the chasing thread's, is empty
  Seconds interval_{};
  Seconds chasing_{};
  double runs_ = 0;
};

Variant beside_other_threads() {
  Variant loaded = chase();
  loaded.suits = [](const Axes& axes, const Machine&) { return axes.threads() > 1; };
  return loaded.in(loaded_family(cpu_place),
                   [](Stage& stage) { return std::make_unique<LoadedChase>(stage); });
}

const Registration registration = beside_other_threads();

}  // namespace
}  // namespace saturate::latency
