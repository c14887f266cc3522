#pragma once

#include <execution>
#include <functional>
#include <numeric>
#include <span>

#include "bench/reduce/sum.hpp"

namespace saturate::reduce {

/// Not std::reduce, which may add two elements before it widens them. With std::plus<>, libstdc++
/// keeps several vectors of sums; with std::plus<Sum<T>> it keeps one, and is slower.
template <class Policy, class T>
[[nodiscard]] Sum<T> library_sum(const Policy& policy, std::span<const T> values) {
  return std::transform_reduce(policy, values.data(), values.data() + values.size(), Sum<T>{},
                               std::plus<>(), [](T value) { return static_cast<Sum<T>>(value); });
}

}  // namespace saturate::reduce
