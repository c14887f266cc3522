// The loop that everyone writes first.

#include <numeric>

#include "bench/reduce/family.hpp"
#include "common/runtime/cpu/cpu.hpp"

namespace saturate::reduce {
namespace {

template <class T>
struct Serial {
  Sum<T> operator()(std::span<const T> values) const {
    return std::accumulate(values.begin(), values.end(), Sum<T>{});
  }

  Cpu& cpu;
};

const Registration registration = variant<Cpu, Serial>({.name = "serial",
                                                        .role = Role::teaching,
                                                        .sums_f32_in_double = true,
                                                        .only = {{"threads", 1}}});

}  // namespace
}  // namespace saturate::reduce
