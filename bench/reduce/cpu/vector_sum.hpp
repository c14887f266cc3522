#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <span>

#include "bench/reduce/cpu/accumulator.hpp"
#include "common/runtime/cpu/walk.hpp"

namespace saturate::reduce {

/// Sets `sum` to the sum of the vectors in `Bytes` bytes, added pairwise.
template <std::size_t Bytes, class T, class Isa>
SATURATE_INLINE inline void load_sum(Accumulator<T, Isa>& sum, const std::byte* from) {
  if constexpr (Bytes == Isa::width) {
    sum.load(from);
  } else {
    Accumulator<T, Isa> second_half;
    load_sum<Bytes / 2>(sum, from);
    load_sum<Bytes / 2>(second_half, from + Bytes / 2);
    sum.add(second_half);
  }
}

/// Adds `How.streams` runs of `length` bytes to `totals`, with an accumulator to each run.
template <class T, class Isa, Walk How>
SATURATE_INLINE inline void add_streams(Vector<Sum<T>, Isa::width>& totals, const std::byte* first,
                                        std::size_t length) {
  // A float may pass through 16 roundings of 2^-24 each, which keeps the error under 1e-6 at any
  // length. What the sums within a step and across streams leave of them sets the block's length.
  constexpr std::size_t roundings = 16;
  constexpr std::size_t in_step =
      std::countr_zero(How.step / Isa::width) + (sizeof(T) == 2 ? 1 : 0);
  static_assert(in_step + How.streams <= roundings);
  constexpr std::size_t block = (roundings + 2 - in_step - How.streams) * How.step;

  for (std::size_t begin = 0; begin < length; begin += block) {
    std::array<Accumulator<T, Isa>, How.streams> partials;
    const std::size_t end = std::min(begin + block, length);
    for (std::size_t position = begin; position < end; position += How.step) {
#pragma GCC unroll 16
      for (std::size_t stream = 0; stream < How.streams; ++stream) {
        const std::byte* const step = first + stream * length + position;
        prefetch_ahead_of<How>(step);
        Accumulator<T, Isa> sum;
        load_sum<How.step>(sum, step);
        partials[stream].add(sum);
      }
    }
#pragma GCC unroll 16
    for (std::size_t stream = 1; stream < How.streams; ++stream) partials[0].add(partials[stream]);
    partials[0].add_to(totals);
  }
}

/// The sum of `values` on the calling thread.
template <class Isa, Walk How, class T>
Sum<T> vector_sum(std::span<const T> values) {
  return Isa::run([values]() SATURATE_INLINE {
    constexpr std::size_t width = Isa::width;
    const Streams streams(values.data(), values.size_bytes(), How);
    const std::byte* const bytes = std::as_bytes(values).data();
    const std::size_t last_vectors = (values.size_bytes() - streams.tail_begin) / width * width;

    Vector<Sum<T>, width> totals{};
    add_streams<T, Isa, How>(totals, bytes + streams.head, streams.length);
    add_streams<T, Isa, Walk{.step = width}>(totals, bytes + streams.tail_begin, last_vectors);

    const auto head = values.first(streams.head / sizeof(T));
    const auto tail = values.subspan((streams.tail_begin + last_vectors) / sizeof(T));
    return std::accumulate(head.begin(), head.end(), Sum<T>{}) +
           std::accumulate(tail.begin(), tail.end(), Sum<T>{}) +
           sum_of_lanes<Sum<T>, width>(totals);
  });
}

}  // namespace saturate::reduce
