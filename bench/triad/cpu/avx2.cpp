// The tuned triad on 256-bit vectors.

#include "bench/triad/cpu/tuned_triad.hpp"

namespace saturate::triad {
namespace {

const Registration registration = tuned_triad<Avx2>();

}  // namespace
}  // namespace saturate::triad
