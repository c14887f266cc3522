// The tuned row sums on 512-bit vectors.

#include "bench/rows/cpu/tuned_rows.hpp"

const saturate::Registration registration = saturate::rows::tuned_rows<saturate::Avx512>();
