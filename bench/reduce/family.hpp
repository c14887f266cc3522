#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <type_traits>

#include "common/memory/buffer.hpp"
#include "common/registry.hpp"

/// Sums of an array. They count the bytes read, and end when the host has the sum.
namespace saturate::reduce {

template <class T>
using Sum = std::conditional_t<std::is_integral_v<T>, std::int64_t, double>;

template <class T>
using Call = std::function<Sum<T>(std::span<const T>)>;

template <class T>
[[nodiscard]] std::unique_ptr<Workload> workload(Stage& stage, Memory& memory, Call<T> call);

/// `Kernel<T>` is called as `Sum<T> kernel(Where&, std::span<const T>)`. One that needs scratch
/// space takes `(Where&, std::size_t count)` in its constructor, which is not timed.
///
/// Static, because GCC takes alias templates of one name in different files for the same template,
/// even in unnamed namespaces: one variant would then silently run another's kernel.
template <class Where, template <class> class Kernel>
[[nodiscard]] static Variant variant(const About& about) {
  const auto set_up = [](Stage& stage) {
    return visit_type(stage.config().type.value(), [&]<class T>(T /*zero*/) {
      auto& where = stage.shared<Where>();
      std::shared_ptr<Kernel<T>> kernel;
      if constexpr (std::is_default_constructible_v<Kernel<T>>) {
        kernel = std::make_shared<Kernel<T>>();
      } else {
        kernel = std::make_shared<Kernel<T>>(where, stage.config().size / sizeof(T));
      }
      return workload<T>(stage, where, [&where, kernel](std::span<const T> values) {
        return (*kernel)(where, values);
      });
    });
  };
  return {{.name = "reduce", .place = Where::place, .typed = true, .buffers = 1}, about, set_up};
}

}  // namespace saturate::reduce
