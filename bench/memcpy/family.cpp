#include "bench/memcpy/family.hpp"

#include <utility>

namespace saturate::copy {
namespace {

constexpr Pattern payload = Pattern::noise();

struct Buffers {
  Buffers(const Stage& stage, Memory& memory)
      : source(memory.allocate(stage.config().size, stage.config().offset)),
        target(memory.allocate(stage.config().size, 0)) {
    source->write(payload);
  }

  std::unique_ptr<Buffer> source;
  std::unique_ptr<Buffer> target;
};

class Copy : public Workload {
 public:
  Copy(const Buffers& buffers, Call call)
      : target_(*buffers.target),
        to_(target_.view()),
        from_(buffers.source->view<const std::byte>()),
        call_(std::move(call)) {}

  void check() override {
    // Every byte starts out wrong, so none can be right without having been copied.
    target_.write(payload.inverse());
    run();
    target_.expect(payload, payload.inverse());
  }

  void run() override { call_(to_, from_); }

 private:
  Buffer& target_;
  Target to_;
  Source from_;
  Call call_;
};

}  // namespace

std::unique_ptr<Workload> workload(Stage& stage, Memory& memory, Call call) {
  return std::make_unique<Copy>(stage.shared<Buffers>(memory), std::move(call));
}

}  // namespace saturate::copy
