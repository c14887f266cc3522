#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include "common/runtime/pattern.hpp"

namespace saturate::batch {

/// Where in a buffer each of some equal pieces lies: in order, or shuffled.
class Slots {
 public:
  explicit Slots(std::size_t pitch) : pitch_(pitch) {}
  Slots(std::size_t pitch, std::size_t count, std::uint64_t seed)
      : pitch_(pitch),
        count_(count),
        key_(hash(seed)),
        bits_(static_cast<int>(std::bit_width(count - 1))) {}

  [[nodiscard]] SATURATE_HOST_DEVICE std::size_t operator[](std::size_t piece) const {
    if (count_ <= 1) return piece * pitch_;
    // Each step maps the numbers of that many bits to themselves, one to one.
    const std::uint64_t mask = (std::uint64_t{1} << bits_) - 1;
    do {
      for (int round = 0; round < 3; ++round) {
        piece = (piece * (key_ | 1) + (key_ >> 32)) & mask;
        piece ^= piece >> (bits_ + 1) / 2;
      }
    } while (piece >= count_);
    return piece * pitch_;
  }

 private:
  std::size_t pitch_;
  std::size_t count_ = 0;
  std::uint64_t key_ = 0;
  int bits_ = 0;
};

/// The copies that make up one call.
struct Moves {
  std::size_t count;
  std::size_t bytes;  // of each
  Slots from;
  Slots to;
};

/// Sources hold odd bytes and targets an even one, so that no byte is right without being copied.
inline constexpr Pattern payload = Pattern::of<std::byte>(0xFE, 1);
inline constexpr std::byte unwritten{0x5A};

/// For eight bytes of a piece. It makes right ones `unwritten` again, so that anything else that
/// was written stands out.
struct IsWrongWord {
  [[nodiscard]] SATURATE_HOST_DEVICE std::size_t words_of_piece() const {
    return (moves.bytes + 7) / 8;
  }

  SATURATE_HOST_DEVICE bool operator()(std::size_t word) const {
    const std::size_t piece = word / words_of_piece();
    const std::size_t begin = 8 * (word - piece * words_of_piece());
    std::uint64_t expected = source.at(static_cast<std::int64_t>(moves.from[piece] + begin));
    std::byte* const actual = target + moves.to[piece] + begin;
    for (std::size_t i = 0; i < 8 && begin + i < moves.bytes; ++i, expected >>= 8) {
      if (actual[i] != static_cast<std::byte>(expected)) return true;
      actual[i] = unwritten;
    }
    return false;
  }

  Moves moves;
  Pattern source;
  std::byte* target;
};

}  // namespace saturate::batch
