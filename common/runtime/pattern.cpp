#include "common/runtime/pattern.hpp"

namespace saturate {

Pattern::Page Pattern::page(std::int64_t number) const {
  static constexpr Page place_hashes = [] {
    Page hashes{};
    for (std::size_t place = 0; place < hashes.size(); ++place) hashes[place] = place_hash(place);
    return hashes;
  }();
  const std::uint64_t of_page = page_hash(number);
  Page words;
  for (std::size_t place = 0; place < words.size(); ++place) {
    words[place] = shape(of_page + place_hashes[place]);
  }
  return words;
}

}  // namespace saturate
