// The tuned ragged sums on Arm's 128-bit vectors.

#include "bench/ragged/cpu/tuned_ragged.hpp"

const saturate::Registration registration = saturate::ragged::tuned_ragged<saturate::Neon>();
