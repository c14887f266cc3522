// The tuned triad on 256-bit vectors.

#include "bench/triad/cpu/tuned_triad.hpp"

const saturate::Registration registration = saturate::triad::tuned_triad<saturate::Avx2>();
