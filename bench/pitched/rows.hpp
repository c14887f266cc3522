#pragma once

#include <cstddef>

namespace saturate::pitched {

/// Rows of `width` bytes that start `pitch` bytes apart, and are to be packed without gaps.
struct Rows {
  [[nodiscard]] std::size_t bytes() const { return count * width; }

  const std::byte* first;
  std::size_t count;
  std::size_t width;
  std::size_t pitch;  // at most 1 GiB
};

}  // namespace saturate::pitched
