#pragma once

#include <utility>

#include "bench/sums/family.hpp"

/// The sum of each row of a row-major matrix.
namespace saturate::rows {

using sums::Matrix;

template <class Where, template <class> class Kernel>
[[nodiscard]] static Variant variant(const Variant& variant) {
  const auto results = [](const Axes& axes) { return sums::matrix_of(axes).rows; };
  return sums::variant<Where, Kernel>(
      variant, sums::matrix_family("rows", place_of<Where>, results),
      [](Stage& stage, Memory& /*memory*/) {
        const Matrix matrix = sums::matrix_of(stage.axes);
        return std::pair(matrix, sums::Terms{1, matrix.length, matrix.length});
      });
}

}  // namespace saturate::rows
