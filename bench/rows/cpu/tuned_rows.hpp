#pragma once

#include "bench/rows/family.hpp"
#include "bench/sums/cpu/team_rows.hpp"
#include "common/runtime/cpu/cpu.hpp"

namespace saturate::rows {

template <class Isa>
struct On {
  template <class T>
  using Kernel = sums::TeamRows<Isa, T, Matrix>;
};

template <class Isa>
[[nodiscard]] Variant tuned_rows() {
  return variant<Cpu, On<Isa>::template Kernel>({.name = Isa::name, .missing = Isa::missing});
}

}  // namespace saturate::rows
