#pragma once

#include <functional>
#include <memory>

#include "bench/memcpy/route.hpp"
#include "common/harness/registry.hpp"

/// Copies. Within one memory, they count the bytes read and the bytes written.
namespace saturate::copy {

/// It returns when the copy is complete.
using Call = std::function<void(Target, Source)>;

[[nodiscard]] constexpr Family family(Place place) {
  return {.name = "memcpy", .place = place, .typed = false, .buffers = 2};
}

/// `get_route` is asked before the check and before each repetition.
[[nodiscard]] std::unique_ptr<Workload> workload(std::function<const Route&()> get_route,
                                                 Call call);

/// A copy within one memory.
[[nodiscard]] std::unique_ptr<Workload> workload(Stage& stage, Memory& memory, Call call);

template <class Where>
[[nodiscard]] Variant variant(const About& about, void (*kernel)(Where&, Target, Source)) {
  const auto set_up = [kernel](Stage& stage) {
    auto& where = stage.shared<Where>();
    return workload(stage, where, std::bind_front(kernel, std::ref(where)));
  };
  return {family(Where::place), about, set_up};
}

}  // namespace saturate::copy
