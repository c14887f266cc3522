// The tuned fill on Arm's 128-bit vectors.

#include "bench/fill/cpu/tuned_fill.hpp"

const saturate::Registration registration = saturate::fill::tuned_fill<saturate::Neon>();
