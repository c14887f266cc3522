#pragma once

#include "bench/triad/family.hpp"

namespace saturate::triad {

/// On the calling thread, vectorized as the compiler sees fit.
template <class T>
void plain_triad(const Operands<T> operands) {
  const auto [a, b, c, scalar] = operands;
  for (std::size_t i = 0; i < a.size(); ++i) a[i] = b[i] + scalar * c[i];
}

}  // namespace saturate::triad
