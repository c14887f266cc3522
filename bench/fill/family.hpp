#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>

#include "common/harness/registry.hpp"

/// Setting every byte to one value, as memset does. Fills count the bytes written.
namespace saturate::fill {

using Target = std::span<std::byte>;
using Call = std::function<void(Target, std::byte)>;

[[nodiscard]] Family family(const Place& place);

[[nodiscard]] std::unique_ptr<Workload> workload(Stage& stage, Memory& memory, Call call);

/// `kernel` returns when the fill is complete.
template <class Where>
[[nodiscard]] Variant variant(const Variant& variant, void (*kernel)(Where&, Target, std::byte)) {
  return variant.in(family(place_of<Where>), [kernel](Stage& stage) {
    auto& where = stage.on<Where>();
    return workload(stage, where, std::bind_front(kernel, std::ref(where)));
  });
}

}  // namespace saturate::fill
