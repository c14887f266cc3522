// The C++17 parallel algorithms, which libstdc++ runs on oneTBB: over tiles of the matrix, each
// added up row by row, and then over the tiles' sums.

#include <algorithm>
#include <execution>
#include <functional>
#include <numeric>
#include <vector>

#include "bench/columns/family.hpp"
#include "common/runtime/cpu/cpu.hpp"

namespace saturate::columns {
namespace {

template <class T>
class ParallelStl {
 public:
  ParallelStl(Cpu& cpu, const Matrix& shape)
      : cpu_(cpu),
        shape_(shape),
        strips_(divide_up(shape.length, strip)),
        bands_(
            std::min(divide_up(8 * cpu.team().cpus().size(), strips_), divide_up(shape.rows, 64))),
        tiles_(strips_ * bands_),
        band_sums_(bands_ > 1 ? bands_ * shape.length : 0) {
    std::iota(tiles_.begin(), tiles_.end(), 0);
  }

  void operator()(const T* values, float* sums) {
    cpu_.arena().run([&] {
      if (bands_ == 1) return sum_bands(values, shape_.rows, 1, sums);
      sum_bands(values, shape_.rows, bands_, band_sums_.data());
      sum_bands(band_sums_.data(), bands_, 1, sums);
    });
  }

 private:
  static constexpr std::size_t strip = 2048;

  template <class Value>
  void sum_bands(const Value* values, std::size_t rows, std::size_t bands, float* sums) const {
    const std::size_t length = shape_.length;
    const auto sum_tile = [=, strips = strips_](std::size_t tile) {
      const std::size_t band = tile / strips;
      const std::size_t column = tile % strips * strip;
      const std::size_t width = std::min(strip, length - column);
      std::array<double, strip> totals;
      double* const first = totals.data();
      std::fill_n(first, width, 0);
      for (std::size_t row = rows * band / bands; row < rows * (band + 1) / bands; ++row) {
        std::transform(std::execution::unseq, first, first + width, values + row * length + column,
                       first, std::plus<>());
      }
      std::copy_n(first, width, sums + band * length + column);
    };
    std::for_each_n(std::execution::par, tiles_.begin(), strips_ * bands, sum_tile);
  }

  Cpu& cpu_;
  Matrix shape_;
  std::size_t strips_;
  std::size_t bands_;
  std::vector<std::size_t> tiles_;
  std::vector<float> band_sums_;
};

const Registration registration =
    variant<Cpu, ParallelStl>({.name = "pstl", .role = Role::library, .sums_f32_in_double = true});

}  // namespace
}  // namespace saturate::columns
