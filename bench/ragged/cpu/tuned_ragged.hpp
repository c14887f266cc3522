#pragma once

#include "bench/ragged/family.hpp"
#include "bench/sums/cpu/team_rows.hpp"
#include "common/runtime/cpu/cpu.hpp"

namespace saturate::ragged {

template <class Isa>
struct On {
  template <class T>
  using Kernel = sums::TeamRows<Isa, T, Ragged>;
};

template <class Isa>
[[nodiscard]] Variant tuned_ragged() {
  return variant<Cpu, On<Isa>::template Kernel>({.name = Isa::name, .missing = Isa::missing});
}

}  // namespace saturate::ragged
