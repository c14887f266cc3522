#pragma once

#include <functional>
#include <memory>

#include "bench/memcpy/route.hpp"
#include "common/harness/registry.hpp"

/// Copies. Within one memory, they count the bytes read and the bytes written.
namespace saturate::copy {

/// It returns when the copy is complete.
using Call = std::function<void(Target, Source)>;

[[nodiscard]] Family family(const Place& place);

/// `get_route` is asked before the check and before each repetition.
[[nodiscard]] std::unique_ptr<Workload> workload(std::function<const Route&()> get_route,
                                                 Call call);

/// A copy within one memory.
[[nodiscard]] std::unique_ptr<Workload> workload(Stage& stage, Memory& memory, Call call);

template <class Where>
[[nodiscard]] Variant variant(const Variant& variant, void (*kernel)(Where&, Target, Source)) {
  return variant.in(family(place_of<Where>), [kernel](Stage& stage) {
    auto& where = stage.on<Where>();
    return workload(stage, where, std::bind_front(kernel, std::ref(where)));
  });
}

}  // namespace saturate::copy
