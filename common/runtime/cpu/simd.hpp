#pragma once

#include <cstddef>
#include <cstring>

// Each has its instruction sets, and names the one that most of its CPUs have as `NarrowIsa` and
// the best as `WideIsa`.
#ifdef __x86_64__
#include "common/runtime/cpu/x86.hpp"
#else
#include "common/runtime/cpu/arm.hpp"
#endif

namespace saturate {

template <class Isa>
using Floats = Vector<float, Isa::width>;

template <class Isa>
inline constexpr std::size_t lanes_of = Isa::width / sizeof(float);

/// Non-temporal stores skip the read of the line that they overwrite, and leave it uncached.
enum class Store { cached, non_temporal };

/// `to` must be aligned to the vector's width.
template <class Isa, Store Kind>
SATURATE_INLINE inline void store(std::byte* to, const Vector<char, Isa::width>& bytes) {
  if constexpr (Kind == Store::non_temporal) {
    Isa::stream(to, bytes);
  } else {
    std::memcpy(to, &bytes, sizeof bytes);
  }
}

/// For non-temporal stores, `to` must be aligned to the vector's width.
template <class Isa>
SATURATE_INLINE inline void store_floats(float* to, const Floats<Isa>& lanes, Store kind) {
  auto* const address = reinterpret_cast<std::byte*>(to);
  const auto bytes = reinterpret_cast<Vector<char, Isa::width>>(lanes);
  kind == Store::non_temporal ? store<Isa, Store::non_temporal>(address, bytes)
                              : store<Isa, Store::cached>(address, bytes);
}

template <Store Kind>
SATURATE_INLINE inline void finish_stores() {
  if constexpr (Kind == Store::non_temporal) finish_streams();
}

}  // namespace saturate
