// The tuned sum on Arm's 128-bit vectors.

#include "bench/reduce/cpu/tuned_sum.hpp"

const saturate::Registration registration = saturate::reduce::tuned_sum<saturate::Neon>();
