// The tuned fill on 512-bit vectors.

#include "bench/fill/cpu/tuned_fill.hpp"

const saturate::Registration registration = saturate::fill::tuned_fill<saturate::Avx512>();
