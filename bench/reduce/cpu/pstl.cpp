// The C++17 parallel algorithms, which libstdc++ runs on oneTBB.

#include <execution>

#include "bench/reduce/cpu/library_sum.hpp"
#include "bench/reduce/family.hpp"
#include "common/runtime/cpu/cpu.hpp"

namespace saturate::reduce {
namespace {

template <class T>
struct ParallelStl {
  Sum<T> operator()(std::span<const T> values) const {
    Sum<T> sum{};
    cpu.arena().run([&] { sum = library_sum(std::execution::par_unseq, values); });
    return sum;
  }

  Cpu& cpu;
};

const Registration registration =
    variant<Cpu, ParallelStl>({.name = "pstl", .role = Role::library, .sums_f32_in_double = true});

}  // namespace
}  // namespace saturate::reduce
