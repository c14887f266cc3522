// oneTBB's parallel_reduce around the standard library's vectorized loop.

#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/parallel_reduce.h>

#include <execution>
#include <functional>

#include "bench/reduce/cpu/library_sum.hpp"
#include "bench/reduce/family.hpp"
#include "common/runtime/cpu/cpu.hpp"

namespace saturate::reduce {
namespace {

// Enough work to be worth a task.
constexpr std::size_t grain_bytes = 64 * KiB;

template <class T>
struct Tbb {
  using Indices = tbb::blocked_range<std::size_t>;

  Sum<T> operator()(std::span<const T> values) const {
    const auto add = [values](const Indices& indices, Sum<T> sum) {
      return sum +
             library_sum(std::execution::unseq, values.subspan(indices.begin(), indices.size()));
    };
    Sum<T> total{};
    cpu.arena().run([&] {
      total = tbb::parallel_reduce(Indices(0, values.size(), grain_bytes / sizeof(T)), Sum<T>{},
                                   add, std::plus<>());
    });
    return total;
  }

  Cpu& cpu;
};

const Registration registration =
    variant<Cpu, Tbb>({.name = "tbb", .role = Role::library, .sums_f32_in_double = true});

}  // namespace
}  // namespace saturate::reduce
