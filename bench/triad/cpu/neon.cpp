// The tuned triad on Arm's 128-bit vectors.

#include "bench/triad/cpu/tuned_triad.hpp"

namespace saturate::triad {
namespace {

const Registration registration = tuned_triad<Neon>();

}  // namespace
}  // namespace saturate::triad
