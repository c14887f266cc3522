#include "bench/triad/family.hpp"

#include <array>
#include <bit>
#include <limits>
#include <utility>

namespace saturate::triad {
namespace {

/// `value` with random bits in all of its mantissa, which are the same for every `value`.
template <class T>
Pattern random_around(T value) {
  std::array<T, 8 / sizeof(T)> lanes{};
  lanes.fill(value);
  const auto sign_and_exponent = std::bit_cast<std::uint64_t>(lanes);
  lanes.fill(-std::numeric_limits<T>::infinity());  // which has all bits but the mantissa's
  return {~std::bit_cast<std::uint64_t>(lanes), sign_and_exponent};
}

/// With b = -x and c = x / 2, the triad is x exactly, with or without fused multiply-adds.
struct Arrays {
  template <class T>
  Arrays(const Buffers& buffers, T one) : a(*buffers[0]), expected(random_around(one)) {
    buffers[1]->write(random_around(-one));
    buffers[2]->write(random_around(one / 2));
  }

  Buffer& a;
  Pattern expected;
};

class Triad : public Workload {
 public:
  Triad(const Arrays& arrays, std::function<void()> call)
      : arrays_(arrays), call_(std::move(call)) {}

  void check() override {
    arrays_.a.write(arrays_.expected.inverse());
    run();
    arrays_.a.expect(arrays_.expected, arrays_.expected.inverse());
  }

  void run() override { call_(); }

 private:
  const Arrays& arrays_;
  std::function<void()> call_;
};

}  // namespace

Family family(const Place& place) {
  return {.name = "triad",
          .place = place,
          .buffers = {{Use::written}, {Use::read}, {Use::read}},
          .types = float_types(),
          .runs = Runs::if_matched};
}

std::unique_ptr<Workload> workload(Stage& stage, Memory& memory, std::function<void()> call) {
  return visit_type(stage.axes.type(), [&]<std::floating_point T>(T /*zero*/) {
    return std::make_unique<Triad>(stage.shared<Arrays>(stage.buffers(memory), T{1}), call);
  });
}

}  // namespace saturate::triad
