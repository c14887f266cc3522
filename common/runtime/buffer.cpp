#include "common/runtime/buffer.hpp"

#include <stdexcept>

#include <fmt/format.h>

namespace saturate {

void Buffer::expect(Pattern data, Pattern margins) const {
  const Image expected = image(data, margins);
  const std::optional<std::size_t> difference = first_difference(expected);
  if (!difference) return;

  const std::int64_t position = static_cast<std::int64_t>(*difference) - expected.lead;
  const bool in_data = position >= 0 && position < expected.size;
  throw std::runtime_error(
      in_data ? fmt::format("wrong result: byte {} of {} differs", position, size_)
              : fmt::format("wrong result: wrote byte {}, outside the {} given", position, size_));
}

}  // namespace saturate
