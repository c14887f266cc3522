// The tuned triad on 512-bit vectors.

#include "bench/triad/cpu/tuned_triad.hpp"

namespace saturate::triad {
namespace {

const Registration registration = tuned_triad<Avx512>();

}  // namespace
}  // namespace saturate::triad
