#include "common/runtime/cpu/tbb_arena.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_scheduler_observer.h>

#include <execution>
#include <limits>
#include <new>
#include <utility>

// Without this backend, libstdc++ runs the parallel algorithms serially and says nothing.
#ifndef _PSTL_PAR_BACKEND_TBB
#error "The parallel STL is not using oneTBB: build with libstdc++ and the oneTBB headers."
#endif

namespace saturate {

// oneTBB sizes its pool for good by the first affinity mask that it sees. It must not be that of
// a pinned thread.
[[maybe_unused]] const int unpinned_concurrency = tbb::info::default_concurrency();

namespace {

// A base of State, so that the arena exists before the observer that refers to it.
struct ArenaAndLimit {
  tbb::task_scheduler_handle scheduler;
  tbb::global_control limit;  // lifts oneTBB's own, which is the caller's affinity mask
  tbb::task_arena arena;
};

}  // namespace

class TbbArena::State : public ArenaAndLimit, private tbb::task_scheduler_observer {
 public:
  State(const Topology& topology, std::span<const unsigned> cpus)
      : ArenaAndLimit{tbb::attach{},
                      {tbb::global_control::max_allowed_parallelism, cpus.size()},
                      tbb::task_arena(static_cast<int>(cpus.size()))},
        tbb::task_scheduler_observer(arena),
        topology_(topology),
        cpus_(cpus) {
    observe(true);
  }
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  ~State() override {
    // The workers end first: oneTBB leaks if an observer stops while they are leaving the arena.
    arena.terminate();
    tbb::finalize(scheduler, std::nothrow);
    observe(false);
  }

 private:
  void on_scheduler_entry(bool is_worker) override {
    if (!is_worker) return;
    // Workers leave and rejoin between calls, mostly in the same slot.
    thread_local unsigned pinned_to = std::numeric_limits<unsigned>::max();
    const auto slot = static_cast<std::size_t>(tbb::this_task_arena::current_thread_index());
    if (std::exchange(pinned_to, cpus_[slot]) != cpus_[slot]) topology_.pin(cpus_.subspan(slot, 1));
  }

  const Topology& topology_;
  std::span<const unsigned> cpus_;
};

TbbArena::TbbArena(const Topology& topology, std::span<const unsigned> cpus)
    : state_(std::make_unique<State>(topology, cpus)) {}

TbbArena::~TbbArena() = default;

void TbbArena::run(const std::function<void()>& job) { state_->arena.execute(job); }

}  // namespace saturate
