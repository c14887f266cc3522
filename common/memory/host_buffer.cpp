#include "common/memory/host_buffer.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <system_error>
#include <vector>

#include "common/interrupt.hpp"

namespace saturate {

HostBuffer::HostBuffer(Team& team, std::size_t size, std::size_t offset)
    : Buffer(size, offset), team_(team) {
  const std::size_t huge_bytes = round_up(8 * word_count() - margin, huge_page);
  const std::size_t length = margin + huge_page + huge_bytes;
  void* const start =
      mmap(nullptr, length, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start == MAP_FAILED) {
    throw std::system_error(errno, std::generic_category(), "cannot map " + rounded_bytes(size));
  }
  mapping_.reset(start, [length](void* address) { munmap(address, length); });

  std::byte* data = static_cast<std::byte*>(start) + margin;
  data += bytes_to_alignment(data, huge_page);
  // This fails where huge pages are turned off, and small pages are then what there is to measure.
  madvise(data, huge_bytes, MADV_HUGEPAGE);
  words_ = reinterpret_cast<std::uint64_t*>(data - margin);
}

/// Each member calls `visit(member, actual, expected)` on its chunk, a page of the pattern at a
/// time, until that returns false.
template <class Visit>
void HostBuffer::for_each_run(const Image& image, Visit visit) const {
  std::byte* const data = view().data();
  team_.for_each_chunk(8 * word_count(), [&](int member, Range chunk) {
    std::int64_t position = static_cast<std::int64_t>(chunk.begin) - image.lead;
    const std::int64_t chunk_end = static_cast<std::int64_t>(chunk.end) - image.lead;
    while (position < chunk_end && !interrupted()) {
      const bool in_data = position >= 0 && position < image.size;
      const std::int64_t number = position >> Pattern::page_shift;
      const std::int64_t page_begin = number * Pattern::page_bytes;
      const std::int64_t end =
          std::min({page_begin + Pattern::page_bytes, chunk_end, in_data ? image.size : chunk_end});
      const Pattern::Page page = (in_data ? image.data : image.margins).page(number);
      const auto expected = std::as_bytes(std::span(page))
                                .subspan(static_cast<std::size_t>(position - page_begin),
                                         static_cast<std::size_t>(end - position));
      if (!visit(member, data + position, expected)) return;
      position = end;
    }
  });
  throw_if_interrupted();
}

void HostBuffer::write_image(const Image& image) {
  for_each_run(image, [](int /*member*/, std::byte* actual, std::span<const std::byte> expected) {
    std::ranges::copy(expected, actual);
    return true;
  });
}

std::optional<std::size_t> HostBuffer::first_difference(const Image& image) const {
  const auto* const start = reinterpret_cast<const std::byte*>(words_);
  const std::size_t none = 8 * word_count();
  std::vector<std::size_t> firsts(static_cast<std::size_t>(team_.size()), none);
  for_each_run(image, [&](int member, const std::byte* actual,
                          std::span<const std::byte> expected) {
    if (std::memcmp(actual, expected.data(), expected.size()) == 0) return true;
    const std::byte* const wrong = std::mismatch(expected.begin(), expected.end(), actual).second;
    firsts[static_cast<std::size_t>(member)] = static_cast<std::size_t>(wrong - start);
    return false;
  });
  const std::size_t first = std::ranges::min(firsts);
  return first == none ? std::nullopt : std::optional(first);
}

}  // namespace saturate
