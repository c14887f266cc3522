#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>

#include "common/memory/buffer.hpp"
#include "common/registry.hpp"

/// Copies within one memory. They count the bytes read and the bytes written.
namespace saturate::copy {

using Target = std::span<std::byte>;
using Source = std::span<const std::byte>;
using Call = std::function<void(Target, Source)>;

[[nodiscard]] std::unique_ptr<Workload> workload(Stage& stage, Memory& memory, Call call);

/// `kernel` returns when the copy is complete.
template <class Where>
[[nodiscard]] Variant variant(const About& about, void (*kernel)(Where&, Target, Source)) {
  const auto set_up = [kernel](Stage& stage) {
    auto& where = stage.shared<Where>();
    return workload(stage, where, std::bind_front(kernel, std::ref(where)));
  };
  return {{.name = "memcpy", .place = Where::place, .typed = false, .buffers = 2}, about, set_up};
}

}  // namespace saturate::copy
