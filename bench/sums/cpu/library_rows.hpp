#pragma once

#include <algorithm>
#include <execution>
#include <span>

#include "bench/reduce/cpu/library_sum.hpp"
#include "common/runtime/cpu/cpu.hpp"

namespace saturate::sums {

/// The parallel algorithms over the rows, and within each that is long enough to share out.
template <class T, class Shape>
class LibraryRows {
 public:
  LibraryRows(Cpu& cpu, const Shape& shape) : cpu_(cpu), shape_(shape) {}

  void operator()(const T* values, float* sums) const {
    const auto sum_row = [values, sums, shape = shape_](float& sum) {
      const auto row = static_cast<std::size_t>(&sum - sums);
      const std::span terms(values + shape.begin(row), values + shape.begin(row + 1));
      sum = static_cast<float>(terms.size_bytes() >= MiB
                                   ? reduce::library_sum(std::execution::par_unseq, terms)
                                   : reduce::library_sum(std::execution::unseq, terms));
    };
    cpu_.arena().run(
        [&] { std::for_each(std::execution::par, sums, sums + shape_.rows, sum_row); });
  }

 private:
  Cpu& cpu_;
  Shape shape_;
};

}  // namespace saturate::sums
