#pragma once

// Our best column sums on the CPU. The threads share out tiles: strips of columns, cut into bands
// of rows if there are too few. The bands' sums are then a small matrix of their own.

#include <algorithm>
#include <cmath>
#include <vector>

#include "bench/columns/cpu/thread_columns.hpp"
#include "bench/sums/shapes.hpp"
#include "common/runtime/cpu/team.hpp"

namespace saturate::columns {

template <class Isa, class T>
class TeamColumns {
 public:
  TeamColumns(Team& team, const sums::Matrix& shape)
      : team_(team),
        shape_(shape),
        strips_(divide_up(shape.length, widest_strip)),
        strip_width_(round_up(divide_up(shape.length, strips_), cache_line / sizeof(float))),
        bands_(bands_needed()),
        band_sums_(bands_ > 1 ? bands_ * shape.length : 0) {}

  void operator()(const T* values, float* sums) {
    if (bands_ == 1) return sum_bands(values, shape_.rows, 1, sums);
    sum_bands(values, shape_.rows, bands_, band_sums_.data());
    sum_bands(band_sums_.data(), bands_, 1, sums);
  }

 private:
  /// A tile for each thread, and more for a large matrix, so that a quick thread can help a slow
  /// one.
  [[nodiscard]] std::size_t bands_needed() const {
    const std::size_t threads = team_.cpus().size();
    const std::size_t bytes = shape_.values() * sizeof(T);
    if (threads == 1 || bytes < least_to_share) return 1;
    const std::size_t tiles = threads * std::clamp<std::size_t>(bytes / threads / (2 * MiB), 1, 32);
    return std::min(divide_up(tiles, strips_), divide_up(shape_.rows, 16));
  }

  template <class Value>
  void sum_bands(const Value* values, std::size_t rows, std::size_t bands, float* sums) const {
    const std::size_t length = shape_.length;
    const std::size_t bytes = rows * length * sizeof(Value);
    const bool stays = bands > 1 || team_.keeps_in_cache(bytes + length * sizeof(float));
    const auto sum_tiles = [=, this](int /*member*/, Range piece) {
      const auto tile_at = [&](std::size_t position) {
        return static_cast<std::size_t>(
            std::lround(static_cast<double>(position) / static_cast<double>(bytes) *
                        static_cast<double>(strips_ * bands)));
      };
      for (std::size_t tile = tile_at(piece.begin); tile < tile_at(piece.end); ++tile) {
        const std::size_t band = tile / strips_;
        const std::size_t row = rows * band / bands;
        const std::size_t column = tile % strips_ * strip_width_;
        const Strip<Value> strip{values + row * length + column, rows * (band + 1) / bands - row,
                                 length, std::min(strip_width_, length - column)};
        sum_columns<Isa>(strip, sums + band * length + column,
                         stays ? Store::cached : Store::non_temporal);
      }
      finish_streams();
    };
    strips_* bands == 1 || bytes < least_to_share ? sum_tiles(0, {0, bytes})
                                                  : team_.for_each_piece(bytes, sum_tiles);
  }

  Team& team_;
  sums::Matrix shape_;
  std::size_t strips_;
  std::size_t strip_width_;
  std::size_t bands_;
  std::vector<float> band_sums_;
};

}  // namespace saturate::columns
