#pragma once

#include <functional>
#include <memory>

#include "bench/triad/triad.hpp"
#include "common/harness/registry.hpp"

/// STREAM's triad, a = b + scalar * c. As there, it counts the three arrays once each, and not the
/// read that an ordinary store costs.
namespace saturate::triad {

[[nodiscard]] Family family(const Place& place);

/// `call` works on the stage's buffers, with `scalar`.
[[nodiscard]] std::unique_ptr<Workload> workload(Stage& stage, Memory& memory,
                                                 std::function<void()> call);

inline constexpr int scalar = 4;

template <class T, class Kernel>
[[nodiscard]] std::unique_ptr<Workload> workload_of(Stage& stage, Memory& memory,
                                                    const Kernel& kernel) {
  const Buffers& arrays = stage.buffers(memory);
  const Operands<T> operands{arrays[0]->view<T>(), arrays[1]->view<const T>(),
                             arrays[2]->view<const T>(), scalar};
  return workload(stage, memory, [kernel, operands] { kernel(operands); });
}

/// `kernel(Where&, const Operands<T>&)` returns when `a` is complete.
template <class Where, class Kernel>
[[nodiscard]] Variant variant(const Variant& variant, Kernel kernel) {
  return variant.in(family(place_of<Where>), [kernel](Stage& stage) {
    return visit_type(stage.axes.type(), [&]<std::floating_point T>(T /*zero*/) {
      Where& where = stage.on<Where>();
      return workload_of<T>(stage, where, std::bind_front(kernel, std::ref(where)));
    });
  });
}

}  // namespace saturate::triad
