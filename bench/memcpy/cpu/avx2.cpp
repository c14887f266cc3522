// The tuned copy on 256-bit vectors.

#include "bench/memcpy/cpu/tuned_copy.hpp"

namespace saturate::copy {
namespace {

const Registration registration = tuned_copy<Avx2>();

}  // namespace
}  // namespace saturate::copy
