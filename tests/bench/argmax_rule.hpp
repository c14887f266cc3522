#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>
#include <vector>

#include "bench/argmax/largest.hpp"
#include "common/base/element_type.hpp"
#include "common/runtime/buffer.hpp"

namespace saturate::test {

/// The bits of the values that an order is most easily wrong about.
template <class T>
std::vector<std::uint64_t> edge_values() {
  constexpr std::uint64_t sign = std::uint64_t{1} << (8 * sizeof(T) - 1);
  std::vector<std::uint64_t> all{0, 1, sign - 1};
  if constexpr (!std::is_integral_v<T>) {
    using Bits = FloatBits<T>;
    all.insert(all.end(), {Bits::one, Bits::infinity - 1, Bits::infinity, Bits::infinity + 1});
  }
  for (std::size_t i = 0, count = all.size(); i < count; ++i) all.push_back(all[i] | sign);
  return all;
}

/// Holds a kernel against NumPy's rule, for each edge value strewn among each other one.
template <class T, class Kernel>
void expect_argmax_rule(Memory& memory, Kernel kernel) {
  std::mt19937_64 random(3);
  const auto is_less = [](T one, T other) {
    return !std::isnan(static_cast<double>(one)) && !(one >= other);
  };
  for (const std::uint64_t most : edge_values<T>()) {
    for (const std::uint64_t few : edge_values<T>()) {
      std::vector<T> values(1 + (random() % 200'000 >> random() % 14), from_bits<T>(most));
      for (int i = 0; i < 3; ++i) values[random() % values.size()] = from_bits<T>(few);
      const auto buffer = memory.allocate(values.size() * sizeof(T), random() % 9 * sizeof(T));
      buffer->template put<T>(0, values);
      ASSERT_EQ(kernel(buffer->template view<const T>()).index,
                std::max_element(values.begin(), values.end(), is_less) - values.begin())
          << type_name<T> << std::hex << ": " << few << " among " << most;
    }
  }
}

}  // namespace saturate::test
