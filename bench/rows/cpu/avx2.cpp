// The tuned row sums on 256-bit vectors.

#include "bench/rows/cpu/tuned_rows.hpp"

const saturate::Registration registration = saturate::rows::tuned_rows<saturate::Avx2>();
