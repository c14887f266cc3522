// The tuned sum on Arm's 128-bit vectors.

#include "bench/reduce/cpu/tuned_sum.hpp"

namespace saturate::reduce {
namespace {

const Registration registration = tuned_sum<Neon>();

}  // namespace
}  // namespace saturate::reduce
