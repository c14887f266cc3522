#include "bench/memcpy/link/transfer.cuh"

#include <utility>

namespace saturate::copy {
namespace {

/// Pageable and pinned variants share one host buffer, which is pinned while it is their turn.
class Ends {
 public:
  Ends(const Stage& stage, Link& link, Direction direction)
      : route_(direction == Direction::to_gpu ? Route(stage, link.pageable(), link.gpu())
                                              : Route(stage, link.gpu(), link.pageable())),
        host_(direction == Direction::to_gpu ? *route_.source : *route_.target) {}

  [[nodiscard]] const Route& with(HostEnd end) {
    if (end == HostEnd::pageable) {
      pinning_.reset();
    } else if (!pinning_) {
      pinning_ = pin(host_.pages());
    }
    return route_;
  }

 private:
  Route route_;
  const Buffer& host_;
  Pinning pinning_;
};

}  // namespace

Family transfer_family(Direction direction) {
  return {.name = "memcpy",
          .place = {.name = direction == Direction::to_gpu ? "h2d" : "d2h",
                    .bound = Bound::link,
                    .threads = Threads::none,
                    .gpus = GpuSets::each_then_all},
          .typed = false,
          .buffers = 1};
}

BothWays::BothWays(const About& about, SetUp set_up) {
  for (const Direction direction : {Direction::to_gpu, Direction::to_host}) {
    const Registration registration({transfer_family(direction), about, [=](Stage& stage) {
                                       return set_up(stage.shared<Link>(), direction);
                                     }});
  }
}

std::unique_ptr<Workload> transfer(Link& link, Direction direction, HostEnd end, Call call) {
  const auto get_route = [&link, direction, end]() -> const Route& {
    return link.stage().exclusive<Ends>(link, direction).with(end);
  };
  return workload(get_route, std::move(call));
}

}  // namespace saturate::copy
