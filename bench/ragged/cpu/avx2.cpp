// The tuned ragged sums on 256-bit vectors.

#include "bench/ragged/cpu/tuned_ragged.hpp"

const saturate::Registration registration = saturate::ragged::tuned_ragged<saturate::Avx2>();
