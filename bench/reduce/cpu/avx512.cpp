// The tuned sum on 512-bit vectors.

#include "bench/reduce/cpu/tuned_sum.hpp"

namespace saturate::reduce {
namespace {

const Registration registration = tuned_sum<Avx512>();

}  // namespace
}  // namespace saturate::reduce
