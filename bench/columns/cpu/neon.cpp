// The tuned column sums on Arm's 128-bit vectors.

#include "bench/columns/cpu/tuned_columns.hpp"

const saturate::Registration registration = saturate::columns::tuned_columns<saturate::Neon>();
