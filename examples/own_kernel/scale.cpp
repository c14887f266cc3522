// scale/cpu/loop: a family that saturate does not have declares its bytes and its check.

#include <algorithm>
#include <saturate/saturate.hpp>

namespace {

saturate::Work set_up(saturate::Host& host, std::span<const std::span<float>> arrays) {
  const std::span<float> x = arrays[0];
  const std::span<float> y = arrays[1];
  const auto scale = [x, y](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) y[i] = 2 * x[i];
  };
  return {
      .bytes = x.size_bytes() + y.size_bytes(),
      .run = [&host, x, scale] { host.for_each_chunk(x.size(), scale); },
      .check =
          [x, y] { return std::ranges::equal(x, y, [](float a, float b) { return b == 2 * a; }); }};
}

const saturate::WorkVariant<float> variant("scale", "loop", /*buffers=*/2, set_up);

}  // namespace
