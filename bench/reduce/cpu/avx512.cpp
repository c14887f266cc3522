// The tuned sum on 512-bit vectors.

#include "bench/reduce/cpu/tuned_sum.hpp"

namespace saturate::reduce {
namespace {

template <class T>
using Kernel = TunedSum<Avx512, T>;

const Registration registration =
    variant<Cpu, Kernel>({.name = "avx512", .missing = Avx512::missing});

}  // namespace
}  // namespace saturate::reduce
