// The tuned sum on 256-bit vectors.

#include "bench/reduce/cpu/tuned_sum.hpp"

namespace saturate::reduce {
namespace {

const Registration registration = tuned_sum<Avx2>();

}  // namespace
}  // namespace saturate::reduce
