// The tuned sum on 256-bit vectors.

#include "bench/reduce/cpu/tuned_sum.hpp"

namespace saturate::reduce {
namespace {

template <class T>
using Kernel = TunedSum<Avx2, T>;

const Registration registration = variant<Cpu, Kernel>({.name = "avx2", .missing = Avx2::missing});

}  // namespace
}  // namespace saturate::reduce
