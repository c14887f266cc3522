// The tuned copy on 512-bit vectors.

#include "bench/memcpy/cpu/tuned_copy.hpp"

const saturate::Registration registration = saturate::copy::tuned_copy<saturate::Avx512>();
