// The tuned copy on 512-bit vectors.

#include "bench/memcpy/cpu/tuned_copy.hpp"

namespace saturate::copy {
namespace {

const Registration registration = tuned_copy<Avx512>();

}  // namespace
}  // namespace saturate::copy
