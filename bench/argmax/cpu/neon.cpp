// The tuned argmax on Arm's 128-bit vectors.

#include "bench/argmax/cpu/tuned_argmax.hpp"

const saturate::Registration registration = saturate::argmax::tuned_argmax<saturate::Neon>();
