#pragma once

#include "bench/argmax/cpu/vector_argmax.hpp"
#include "bench/argmax/family.hpp"
#include "common/runtime/cpu/cpu.hpp"

namespace saturate::argmax {

template <class Isa>
struct On {
  template <class T>
  using Kernel = VectorArgmax<Isa, T>;
};

template <class Isa>
[[nodiscard]] Variant tuned_argmax() {
  return variant<Cpu, On<Isa>::template Kernel>({.name = Isa::name, .missing = Isa::missing});
}

}  // namespace saturate::argmax
