#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>

#include "common/harness/registry.hpp"
#include "common/runtime/buffer.hpp"

/// Setting every byte to one value, as memset does. Fills count the bytes written.
namespace saturate::fill {

using Target = std::span<std::byte>;
using Call = std::function<void(Target, std::byte)>;

[[nodiscard]] constexpr Family family(Place place) {
  return {.name = "fill", .place = place, .typed = false, .buffers = 1};
}

[[nodiscard]] std::unique_ptr<Workload> workload(Stage& stage, Memory& memory, Call call);

/// `kernel` returns when the fill is complete.
template <class Where>
[[nodiscard]] Variant variant(const About& about, void (*kernel)(Where&, Target, std::byte)) {
  const auto set_up = [kernel](Stage& stage) {
    auto& where = stage.shared<Where>();
    return workload(stage, where, std::bind_front(kernel, std::ref(where)));
  };
  return {family(Where::place), about, set_up};
}

}  // namespace saturate::fill
