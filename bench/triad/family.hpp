#pragma once

#include <functional>
#include <memory>
#include <span>

#include "common/harness/registry.hpp"
#include "common/runtime/buffer.hpp"

/// STREAM's triad, a = b + scalar * c. As there, it counts the three arrays once each, and not the
/// read that an ordinary store costs.
namespace saturate::triad {

template <class T>
struct Operands {
  std::span<T> a;
  std::span<const T> b;
  std::span<const T> c;
  T scalar;

  /// The elements from `begin` to before `end`.
  [[nodiscard]] Operands part(std::size_t begin, std::size_t end) const {
    const std::size_t count = end - begin;
    return {a.subspan(begin, count), b.subspan(begin, count), c.subspan(begin, count), scalar};
  }
};

template <class T>
using Call = std::function<void(const Operands<T>&)>;

[[nodiscard]] constexpr Family family(Place place) {
  return {.name = "triad",
          .place = place,
          .typed = true,
          .buffers = 3,
          .by_intensity = false,
          .floats_only = true,
          .on_request = true};
}

template <class T>
[[nodiscard]] std::unique_ptr<Workload> workload(Stage& stage, Memory& memory, Call<T> call);

/// `kernel(Where&, const Operands<T>&)` takes float and double, and returns when `a` is complete.
template <class Where, class Kernel>
[[nodiscard]] Variant variant(const About& about, Kernel kernel) {
  const auto set_up = [kernel](Stage& stage) {
    auto& where = stage.shared<Where>();
    const auto call = std::bind_front(kernel, std::ref(where));
    return stage.config().type == ElementType::f32 ? workload<float>(stage, where, call)
                                                   : workload<double>(stage, where, call);
  };
  return {family(Where::place), about, set_up};
}

}  // namespace saturate::triad
