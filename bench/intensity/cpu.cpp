// Vector FMAs on all threads, in the widest instruction set that the CPU has.

#include <array>

#include "bench/intensity/family.hpp"
#include "bench/reduce/cpu/accumulator.hpp"
#include "bench/reduce/cpu/team_sum.hpp"
#include "common/runtime/cpu/cpu.hpp"
#include "common/runtime/cpu/walk.hpp"

namespace saturate::intensity {
namespace {

template <class Isa, class T>
SATURATE_INLINE inline void add_step(Vector<Sum<T>, Isa::width>& totals, const std::byte* step,
                                     const Rounds<T>& rounds) {
  using Lanes = Vector<T, Isa::width>;
  const Lanes one = Lanes{} + rounds.one;
  std::array<reduce::Accumulator<T, Isa>, fma_chains> values;
#pragma GCC unroll 16
  for (std::size_t chain = 0; chain < fma_chains; ++chain)
    values[chain].load(step + chain * Isa::width);
  for (int round = 0; round < rounds.count; ++round) {
#pragma GCC unroll 16
    for (auto& value : values) Isa::multiply_add(value.lanes, one, one);
  }
  reduce::Accumulator<T, Isa> sum;
#pragma GCC unroll 16
  for (const auto& value : values) sum.lanes += value.lanes - static_cast<T>(rounds.count);
  sum.add_to(totals);
}

template <class Isa, class T>
Sum<T> sum_after(Rounds<T> rounds, std::span<const T> values) {
  return Isa::run([rounds, bytes = std::as_bytes(values)]() SATURATE_INLINE {
    constexpr Walk walk{.step = fma_chains * Isa::width, .prefetch_distance = 4 * KiB};
    Vector<Sum<T>, Isa::width> totals{};
    const std::size_t whole = bytes.size() / walk.step * walk.step;
    for (std::size_t position = 0; position < whole; position += walk.step) {
      prefetch_ahead_of<walk>(bytes.data() + position);
      add_step<Isa>(totals, bytes.data() + position, rounds);
    }
    std::array<std::byte, walk.step> padded{};
    std::ranges::copy(bytes.subspan(whole), padded.begin());
    add_step<Isa>(totals, padded.data(), rounds);
    return reduce::sum_of_lanes<Sum<T>, Isa::width>(totals);
  });
}

template <class T>
class Fma {
 public:
  Fma(Cpu& cpu, std::size_t /*bytes*/, Rounds<T> rounds)
      : sum_(cpu.team()),
        rounds_(rounds),
        kernel_(WideIsa::missing().empty() ? sum_after<WideIsa, T> : sum_after<NarrowIsa, T>) {}

  Sum<T> operator()(std::span<const T> values) {
    return sum_.of(values, std::bind_front(kernel_, rounds_));
  }

 private:
  reduce::TeamSum<T> sum_;
  Rounds<T> rounds_;
  Sum<T> (*kernel_)(Rounds<T>, std::span<const T>);
};

constexpr Place place{.name = "cpu", .bound = Bound::host_memory, .threads = Threads::all};

const Registration registration =
    variant<Cpu, Fma>({.name = "fma", .missing = NarrowIsa::missing}, place);

}  // namespace
}  // namespace saturate::intensity
