// The tuned column sums on 256-bit vectors.

#include "bench/columns/cpu/tuned_columns.hpp"

const saturate::Registration registration = saturate::columns::tuned_columns<saturate::Avx2>();
