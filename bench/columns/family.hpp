#pragma once

#include <utility>

#include "bench/sums/family.hpp"

/// The sum of each column of a row-major matrix.
namespace saturate::columns {

using sums::Matrix;

template <class Where, template <class> class Kernel>
[[nodiscard]] static Variant variant(const Variant& variant) {
  const auto results = [](const Axes& axes) { return sums::matrix_of(axes).length; };
  return sums::variant<Where, Kernel>(
      variant, sums::matrix_family("columns", place_of<Where>, results),
      [](Stage& stage, Memory& /*memory*/) {
        const Matrix matrix = sums::matrix_of(stage.axes);
        return std::pair(matrix, sums::Terms{matrix.length, 1, matrix.values()});
      });
}

}  // namespace saturate::columns
