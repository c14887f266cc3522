// The tuned triad on 512-bit vectors.

#include "bench/triad/cpu/vector_triad.hpp"

namespace saturate::triad {
namespace {

const Registration registration =
    variant<Cpu>({.name = "avx512", .missing = Avx512::missing}, TunedTriad<Avx512>());

}  // namespace
}  // namespace saturate::triad
