// The tuned copy on Arm's 128-bit vectors.

#include "bench/memcpy/cpu/tuned_copy.hpp"

namespace saturate::copy {
namespace {

const Registration registration = tuned_copy<Neon>();

}  // namespace
}  // namespace saturate::copy
