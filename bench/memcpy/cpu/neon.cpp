// The tuned copy on Arm's 128-bit vectors.

#include "bench/memcpy/cpu/tuned_copy.hpp"

const saturate::Registration registration = saturate::copy::tuned_copy<saturate::Neon>();
