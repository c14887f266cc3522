// The tuned fill on Arm's 128-bit vectors.

#include "bench/fill/cpu/tuned_fill.hpp"

namespace saturate::fill {
namespace {

const Registration registration = tuned_fill<Neon>();

}  // namespace
}  // namespace saturate::fill
