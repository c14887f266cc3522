// The tuned sum on 512-bit vectors.

#include "bench/reduce/cpu/tuned_sum.hpp"

const saturate::Registration registration = saturate::reduce::tuned_sum<saturate::Avx512>();
