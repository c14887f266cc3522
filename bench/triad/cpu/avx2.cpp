// The tuned triad on 256-bit vectors.

#include "bench/triad/cpu/vector_triad.hpp"

namespace saturate::triad {
namespace {

const Registration registration =
    variant<Cpu>({.name = "avx2", .missing = Avx2::missing}, TunedTriad<Avx2>());

}  // namespace
}  // namespace saturate::triad
