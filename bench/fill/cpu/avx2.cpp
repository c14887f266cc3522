// The tuned fill on 256-bit vectors.

#include "bench/fill/cpu/tuned_fill.hpp"

namespace saturate::fill {
namespace {

const Registration registration = tuned_fill<Avx2>();

}  // namespace
}  // namespace saturate::fill
