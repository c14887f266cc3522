#pragma once

#include <cstddef>
#include <span>

namespace saturate::triad {

template <class T>
struct Operands {
  std::span<T> a;
  std::span<const T> b;
  std::span<const T> c;
  T scalar;

  /// The elements from `begin` to before `end`.
  [[nodiscard]] Operands part(std::size_t begin, std::size_t end) const {
    const std::size_t count = end - begin;
    return {a.subspan(begin, count), b.subspan(begin, count), c.subspan(begin, count), scalar};
  }
};

/// On the calling thread, vectorized as the compiler sees fit.
template <class T>
void plain_triad(const Operands<T> operands) {
  const auto [a, b, c, scalar] = operands;
  for (std::size_t i = 0; i < a.size(); ++i) a[i] = b[i] + scalar * c[i];
}

}  // namespace saturate::triad
