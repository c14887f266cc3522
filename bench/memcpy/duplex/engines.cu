// A copy engine for each direction. One would start or finish before the other and have the link
// to itself, so both move filler before their data, and after it until the other is done.

#include <array>

#include "bench/memcpy/duplex/family.cuh"
#include "common/runtime/cuda/event.cuh"

namespace saturate::duplex {
namespace {

// Lasts longer than it takes to queue a call.
constexpr std::size_t filler_bytes = 4 * MiB;

class Engine {
 public:
  Engine(Link& link, Memory& from, Memory& to)
      : gpu_(link.gpu().device()),
        filler_from_(from.allocate(filler_bytes, 0)),
        filler_to_(to.allocate(filler_bytes, 0)) {
    filler_from_->write(Pattern::noise());
  }

  void queue_filler() {
    gpu_.start_copy(filler_to_->view().data(), filler_from_->view().data(), filler_bytes);
    fillers_[oldest_].record(gpu_);
    oldest_ = (oldest_ + 1) % fillers_.size();
  }

  void queue(const Route& route) const {
    start_.record(gpu_);
    gpu_.start_copy(route.to().data(), route.from().data(), route.from().size());
    stop_.record(gpu_);
  }

  /// Keeps the engine busy, and tells whether the data has arrived.
  [[nodiscard]] bool tend() {
    if (fillers_[oldest_].reached()) queue_filler();
    return stop_.reached();
  }

  [[nodiscard]] double finish() const {
    gpu_.wait();
    return stop_.seconds_since(start_);
  }

 private:
  Gpu gpu_;
  std::unique_ptr<Buffer> filler_from_;
  std::unique_ptr<Buffer> filler_to_;
  Event start_{/*timed=*/true};
  Event stop_{/*timed=*/true};
  std::array<Event, 4> fillers_;
  std::size_t oldest_ = 0;
};

class Engines {
 public:
  explicit Engines(Link& link) : up_(link, link, link.gpu()), down_(link, link.gpu(), link) {}

  Times operator()(const Route& to_gpu, const Route& to_host) {
    up_.queue_filler();
    down_.queue_filler();
    up_.queue(to_gpu);
    down_.queue(to_host);
    for (bool arrived = false; !arrived;) {
      const bool up_arrived = up_.tend();
      arrived = down_.tend() && up_arrived;
    }
    return {up_.finish(), down_.finish()};
  }

 private:
  Engine up_;
  Engine down_;
};

const Registration registration = variant<Engines>(
    Variant{.name = "engines", .role = Role::library}.needing(GpuFeature::two_copy_engines));

}  // namespace
}  // namespace saturate::duplex
