// The tuned argmax on 256-bit vectors.

#include "bench/argmax/cpu/tuned_argmax.hpp"

const saturate::Registration registration = saturate::argmax::tuned_argmax<saturate::Avx2>();
