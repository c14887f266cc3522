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
template <class T>
struct Arrays {
  static constexpr T scalar = 4;

  Arrays(const Stage& stage, Memory& memory)
      : a(memory.allocate(stage.config().size, 0)),
        b(memory.allocate(stage.config().size, stage.config().offset)),
        c(memory.allocate(stage.config().size, stage.config().offset)) {
    b->write(random_around<T>(-1));
    c->write(random_around<T>(0.5));
  }

  std::unique_ptr<Buffer> a;
  std::unique_ptr<Buffer> b;
  std::unique_ptr<Buffer> c;
};

template <class T>
class Triad : public Workload {
 public:
  Triad(const Arrays<T>& arrays, Call<T> call)
      : result_(*arrays.a),
        operands_{result_.view<T>(), arrays.b->template view<const T>(),
                  arrays.c->template view<const T>(), Arrays<T>::scalar},
        call_(std::move(call)) {}

  void check() override {
    const Pattern expected = random_around<T>(1);
    result_.write(expected.inverse());
    run();
    result_.expect(expected, expected.inverse());
  }

  void run() override { call_(operands_); }

 private:
  Buffer& result_;
  Operands<T> operands_;
  Call<T> call_;
};

}  // namespace

template <class T>
std::unique_ptr<Workload> workload(Stage& stage, Memory& memory, Call<T> call) {
  return std::make_unique<Triad<T>>(stage.shared<Arrays<T>>(memory), std::move(call));
}

template std::unique_ptr<Workload> workload<float>(Stage&, Memory&, Call<float>);
template std::unique_ptr<Workload> workload<double>(Stage&, Memory&, Call<double>);

}  // namespace saturate::triad
