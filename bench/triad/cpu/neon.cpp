// The tuned triad on Arm's 128-bit vectors.

#include "bench/triad/cpu/tuned_triad.hpp"

const saturate::Registration registration = saturate::triad::tuned_triad<saturate::Neon>();
