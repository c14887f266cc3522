#include "bench/pitched/thread_pack.hpp"

#include <algorithm>
#include <cstring>

#include "common/runtime/buffer.hpp"
#include "common/runtime/cpu/lookahead.hpp"

namespace saturate::pitched {

void thread_pack(std::span<std::byte> to, const Rows& rows, std::size_t position) {
  constexpr std::size_t step = 16;
  const std::size_t width = rows.width;
  const std::size_t pitch = rows.pitch;
  const std::byte* row = rows.first + position / width * pitch;
  std::byte* next = to.data();
  std::byte* const end = next + to.size();
  const auto left = [&] { return static_cast<std::size_t>(end - next); };
  const auto copy_exactly = [&](std::size_t column) {
    next = std::copy_n(row + column, std::min(width - column, left()), next);
    if (next != end) row += pitch;
  };
  copy_exactly(position % width);
  // With wide gaps, most of what it fetched would go unused.
  Lookahead ahead =
      gains_from_prefetch() && pitch <= 2 * width + cache_line ? Lookahead(row) : Lookahead();
  // Whole steps run over the end of a row, into bytes that the next row replaces.
  for (; left() >= width + step; next += width, row += pitch) {
    ahead.reach(row);
    for (std::size_t column = 0; column < width; column += step)
      std::memcpy(next + column, row + column, step);
  }
  while (next != end) copy_exactly(0);
}

}  // namespace saturate::pitched
