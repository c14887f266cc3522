// The tuned fill on 512-bit vectors.

#include "bench/fill/cpu/tuned_fill.hpp"

namespace saturate::fill {
namespace {

const Registration registration = tuned_fill<Avx512>();

}  // namespace
}  // namespace saturate::fill
