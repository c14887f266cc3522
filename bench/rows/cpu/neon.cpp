// The tuned row sums on Arm's 128-bit vectors.

#include "bench/rows/cpu/tuned_rows.hpp"

const saturate::Registration registration = saturate::rows::tuned_rows<saturate::Neon>();
