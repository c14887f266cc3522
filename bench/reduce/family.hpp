#pragma once

#include <functional>
#include <memory>
#include <span>

#include "bench/reduce/sum.hpp"
#include "common/harness/registry.hpp"

/// Sums of an array. They count the bytes read, and end when the host has the sum.
namespace saturate::reduce {

/// A kernel's members, as a Workload has them.
template <class T>
struct Calls {
  std::function<Sum<T>(std::span<const T>)> run;
  std::function<void(std::span<const T>)> begin = [](std::span<const T> /*values*/) {};
  std::function<Figures()> end = [] { return Figures(); };
};

[[nodiscard]] Family family(const Place& place);

[[nodiscard]] std::unique_ptr<Workload> workload(Stage& stage, Memory& memory,
                                                 const ByType<Calls>::Any& calls);

/// `Kernel` is made as `Kernel{where}` or `Kernel{where, arguments...}`, and called with the
/// values. Outside the timing it may have a `begin`, which gets them whenever they have changed,
/// and an `end`.
template <class T, class Kernel, class Where, class... Arguments>
[[nodiscard]] static std::unique_ptr<Workload> workload_of(Stage& stage, Arguments... arguments) {
  Where& where = stage.on<Where>();
  std::shared_ptr<Kernel> kernel;
  if constexpr (std::is_constructible_v<Kernel, Where&, Arguments...> &&
                !std::is_aggregate_v<Kernel>) {
    kernel = std::make_shared<Kernel>(where, arguments...);
  } else {
    kernel.reset(new Kernel{where});
  }
  Calls<T> calls{[kernel](std::span<const T> values) { return (*kernel)(values); }};
  if constexpr (requires { &Kernel::begin; }) calls.begin = std::bind_front(&Kernel::begin, kernel);
  if constexpr (requires { &Kernel::end; }) calls.end = std::bind_front(&Kernel::end, kernel);
  return workload(stage, where, calls);
}

/// The kernel's argument is the size in bytes.
///
/// Static, because GCC takes alias templates of one name in different files for the same template,
/// even in unnamed namespaces: one variant would then silently run another's kernel.
template <class Where, template <class> class Kernel>
[[nodiscard]] static Variant variant(const Variant& variant,
                                     const Family& its_family = family(place_of<Where>)) {
  return variant.in(its_family, [](Stage& stage) {
    return visit_type(stage.axes.type(), [&]<class T>(T /*zero*/) {
      return workload_of<T, Kernel<T>, Where>(stage, stage.axes.size());
    });
  });
}

}  // namespace saturate::reduce
