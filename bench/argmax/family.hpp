#pragma once

#include <functional>
#include <memory>
#include <span>

#include "bench/argmax/largest.hpp"
#include "common/harness/registry.hpp"

/// The first largest element of an array, and its index. A call counts the bytes read, and ends
/// when the host has both.
namespace saturate::argmax {

template <class T>
using Call = std::function<Largest(std::span<const T>)>;

/// Whether a variant follows the rule of `exceeds`. The libraries leave a NaN's place open, and
/// are timed without the cost of fixing it.
enum class Nans { largest, unordered };

[[nodiscard]] Family family(const Place& place);

[[nodiscard]] std::unique_ptr<Workload> workload(Stage& stage, Memory& memory, Nans nans,
                                                 const ByType<Call>::Any& call);

/// `Kernel` is made from where it runs, and called with the values. Static as in `reduce`.
template <class Where, template <class> class Kernel>
[[nodiscard]] static Variant variant(const Variant& variant, Nans nans = Nans::largest) {
  return variant.in(family(place_of<Where>), [nans](Stage& stage) {
    return visit_type(stage.axes.type(), [&]<class T>(T /*zero*/) {
      Where& where = stage.on<Where>();
      const auto kernel = std::make_shared<Kernel<T>>(where);
      return workload(stage, where, nans,
                      Call<T>([kernel](std::span<const T> values) { return (*kernel)(values); }));
    });
  });
}

}  // namespace saturate::argmax
