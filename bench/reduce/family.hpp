#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <stdexcept>
#include <type_traits>

#include "common/harness/registry.hpp"
#include "common/runtime/buffer.hpp"

/// Sums of an array. They count the bytes read, and end when the host has the sum.
namespace saturate::reduce {

template <class T>
using Sum = std::conditional_t<std::is_integral_v<T>, std::int64_t, double>;

/// A kernel's members, as a Workload has them.
template <class T>
struct Calls {
  std::function<Sum<T>(std::span<const T>)> run;
  std::function<void(std::span<const T>)> begin = [](std::span<const T> /*values*/) {};
  std::function<Figures()> end = [] { return Figures(); };
};

[[nodiscard]] constexpr Family family(Place place) {
  return {.name = "reduce", .place = place, .typed = true, .buffers = 1};
}

template <class T>
[[nodiscard]] std::unique_ptr<Workload> workload(Stage& stage, Memory& memory, Calls<T> calls);

template <class T, class Kernel, class Where>
[[nodiscard]] static Calls<T> calls_of(Where& where, const Config& config) {
  std::shared_ptr<Kernel> kernel;
  if constexpr (std::is_default_constructible_v<Kernel>) {
    kernel = std::make_shared<Kernel>();
  } else {
    kernel = std::make_shared<Kernel>(where, config);
  }
  Calls<T> calls{[kernel, &where](std::span<const T> values) { return (*kernel)(where, values); }};
  if constexpr (requires { &Kernel::begin; })
    calls.begin = std::bind_front(&Kernel::begin, kernel, std::ref(where));
  if constexpr (requires { &Kernel::end; }) calls.end = std::bind_front(&Kernel::end, kernel);
  return calls;
}

enum class TakenTypes { all, floats };

/// `Kernel<T>` is called as `Sum<T> kernel(Where&, std::span<const T>)`. Outside the timing it may
/// have a constructor from `(Where&, const Config&)`, a `begin` with the call's parameters, which
/// also comes whenever the values have changed, and an `end`.
///
/// Static, because GCC takes alias templates of one name in different files for the same template,
/// even in unnamed namespaces: one variant would then silently run another's kernel.
template <class Where, template <class> class Kernel, TakenTypes Types = TakenTypes::all>
[[nodiscard]] static Variant variant(const About& about,
                                     const Family& of_family = family(Where::place)) {
  const auto set_up = [](Stage& stage) {
    return visit_type(
        stage.config().type.value(), [&]<class T>(T /*zero*/) -> std::unique_ptr<Workload> {
          if constexpr (std::is_floating_point_v<T> || Types == TakenTypes::all) {
            auto& where = stage.shared<Where>();
            return workload<T>(stage, where, calls_of<T, Kernel<T>>(where, stage.config()));
          } else {
            throw std::invalid_argument("this variant does not take that type");
          }
        });
  };
  return {of_family, about, set_up};
}

}  // namespace saturate::reduce
