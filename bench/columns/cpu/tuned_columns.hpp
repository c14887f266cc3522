#pragma once

#include "bench/columns/cpu/team_columns.hpp"
#include "bench/columns/family.hpp"
#include "common/runtime/cpu/cpu.hpp"

namespace saturate::columns {

template <class Isa>
struct On {
  template <class T>
  using Kernel = TeamColumns<Isa, T>;
};

template <class Isa>
[[nodiscard]] Variant tuned_columns() {
  return variant<Cpu, On<Isa>::template Kernel>({.name = Isa::name, .missing = Isa::missing});
}

}  // namespace saturate::columns
