#pragma once

// Our best argmax on the CPU. It finds the largest value of each block, which takes no indices, and
// then looks for the index in the best block alone. So its speed does not depend on the data.

#include <algorithm>
#include <cstring>
#include <span>
#include <vector>

#include "bench/argmax/largest.hpp"
#include "bench/reduce/cpu/accumulator.hpp"
#include "common/runtime/cpu/lookahead.hpp"
#include "common/runtime/cpu/team.hpp"
#include "common/runtime/cpu/walk.hpp"

namespace saturate::argmax {

/// The greatest integer that each lane has seen, or else the least.
template <class Integer, std::size_t Width, bool Greatest>
struct Extreme {
  using Lanes = Vector<Integer, Width>;

  SATURATE_INLINE explicit Extreme(const void* from) { std::memcpy(&lanes, from, Width); }

  SATURATE_INLINE void add(const Extreme& other) {
    if constexpr (Greatest) {
      lanes = lanes > other.lanes ? lanes : other.lanes;
    } else {
      lanes = lanes < other.lanes ? lanes : other.lanes;
    }
  }

  [[nodiscard]] SATURATE_INLINE Integer of_all_lanes() const {
    if constexpr (Width == 16) {
      Integer extreme = lanes[0];
      for (std::size_t lane = 1; lane < Width / sizeof(Integer); ++lane)
        extreme = Greatest ? std::max(extreme, Integer{lanes[lane]})
                           : std::min(extreme, Integer{lanes[lane]});
      return extreme;
    } else {
      const reduce::Halves<Integer, Width> halves(lanes);
      Extreme<Integer, Width / 2, Greatest> half(&halves.low);
      half.add(Extreme<Integer, Width / 2, Greatest>(&halves.high));
      return half.of_all_lanes();
    }
  }

  Lanes lanes;
};

/// The largest value in some vectors.
template <class T, std::size_t Width>
struct Peak {
  SATURATE_INLINE explicit Peak(const T* from)
      : greatest_signed(from), least_unsigned(from), greatest_unsigned(from) {}

  SATURATE_INLINE void add(const Peak& other) {
    greatest_signed.add(other.greatest_signed);
    least_unsigned.add(other.least_unsigned);
    greatest_unsigned.add(other.greatest_unsigned);
  }

  /// For integers, the compiler drops the extremes that go unused.
  [[nodiscard]] SATURATE_INLINE Number<T> value() const {
    if constexpr (std::is_unsigned_v<T>) {
      return greatest_unsigned.of_all_lanes();
    } else if constexpr (std::is_integral_v<T>) {
      return greatest_signed.of_all_lanes();
    } else {
      return largest_by_bits<T>(static_cast<BitsOf<T>>(greatest_signed.of_all_lanes()),
                                least_unsigned.of_all_lanes(), greatest_unsigned.of_all_lanes());
    }
  }

  Extreme<std::make_signed_t<BitsOf<T>>, Width, true> greatest_signed;
  Extreme<BitsOf<T>, Width, false> least_unsigned;
  Extreme<BitsOf<T>, Width, true> greatest_unsigned;
};

template <class T>
SATURATE_INLINE inline Largest scalar_argmax(std::span<const T> values) {
  const T* const found = std::max_element(values.data(), values.data() + values.size(),
                                          [](T one, T other) { return exceeds(+other, +one); });
  return {static_cast<double>(*found), static_cast<std::size_t>(found - values.data())};
}

/// It reads the values in `Runs` equal runs side by side.
template <class Isa, std::size_t Runs, class T>
SATURATE_INLINE inline double largest_in(std::span<const T> values, Lookahead& ahead) {
  using Vectors = Peak<T, Isa::width>;
  constexpr std::size_t lanes = Isa::width / sizeof(T);
  constexpr std::size_t step = 4 * lanes;
  if (values.size() < lanes) return scalar_argmax(values).value;
  // The last vector may overlap the others, which changes no maximum.
  Vectors peak(values.last(lanes).data());
  const std::size_t length = values.size() / (Runs * step) * step;
  for (const T* next = values.data(); next < values.data() + length; next += step) {
    ahead.reach(next);
#pragma GCC unroll 8
    for (std::size_t run = 0; run < Runs; ++run) {
      const T* const from = next + run * length;
      Vectors first(from);
      Vectors second(from + 2 * lanes);
      first.add(Vectors(from + lanes));
      second.add(Vectors(from + 3 * lanes));
      first.add(second);
      peak.add(first);
    }
  }
  for (std::size_t next = Runs * length; next + lanes <= values.size(); next += lanes)
    peak.add(Vectors(values.data() + next));
  return peak.value();
}

/// The largest value, with the index of the first block of `length` values that has it.
template <class Isa, std::size_t Runs = 1, class T>
[[gnu::noinline]] Largest best_block(std::span<const T> values, std::size_t length,
                                     bool prefetch = false) {
  return Isa::run([=]() SATURATE_INLINE {
    Lookahead ahead = prefetch ? Lookahead(values.data()) : Lookahead();
    Largest best = nothing();
    for (std::size_t begin = 0; begin < values.size(); begin += length) {
      const auto block = values.subspan(begin, std::min(length, values.size() - begin));
      best = first_largest(best, {largest_in<Isa, Runs>(block, ahead), begin});
    }
    return best;
  });
}

template <class Isa, class T>
class VectorArgmax {
 public:
  explicit VectorArgmax(Team& team) : team_(team), bests_(team.cpus().size()) {}

  /// There must be at least one value.
  [[nodiscard]] Largest operator()(std::span<const T> values) {
    const bool in_streams = wants_streams(team_, values.size_bytes());
    std::size_t length = in_streams ? streamed_block : block;
    std::size_t begin = values.size() > length ? best_of_team(values, in_streams).index : 0;
    const auto best_so_far = [&] {
      return values.subspan(begin, std::min(length, values.size() - begin));
    };
    for (const std::size_t shorter : {block, KiB / sizeof(T), cache_line / sizeof(T)}) {
      if (shorter < length) begin += best_block<Isa>(best_so_far(), shorter).index;
      length = shorter;
    }
    const Largest found = scalar_argmax(best_so_far());
    return {found.value, begin + found.index};
  }

 private:
  static constexpr std::size_t block = 16 * KiB / sizeof(T);
  // A prefetcher takes some tens of KiB to get up to speed.
  static constexpr std::size_t streamed_block = 256 * KiB / sizeof(T);

  Largest best_of_team(std::span<const T> values, bool in_streams) {
    const bool prefetch = wants_lookahead(team_, values.size_bytes());
    const auto best_of = [in_streams, prefetch](std::span<const T> piece) {
      return in_streams ? best_block<Isa, far_walk.streams>(piece, streamed_block)
                        : best_block<Isa>(piece, block, prefetch);
    };
    if (values.size_bytes() < least_to_share) return best_of(values);
    for (auto& best : bests_) best.value = nothing();
    team_.for_each_piece(values.size_bytes(), [this, values, best_of](int member, Range piece) {
      if (piece.begin == piece.end) return;
      const Largest found = best_of(piece.of(values));
      Largest& best = bests_[static_cast<std::size_t>(member)].value;
      best = first_largest(best, {found.value, piece.begin / sizeof(T) + found.index});
    });
    Largest all = nothing();
    for (const auto& best : bests_) all = first_largest(all, best.value);
    return all;
  }

  Team& team_;
  std::vector<Padded<Largest>> bests_;
};

}  // namespace saturate::argmax
