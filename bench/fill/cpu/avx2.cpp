// The tuned fill on 256-bit vectors.

#include "bench/fill/cpu/vector_fill.hpp"

namespace saturate::fill {
namespace {

const Registration registration =
    variant<Cpu>({.name = "avx2", .missing = Avx2::missing}, tuned_fill<Avx2>);

}  // namespace
}  // namespace saturate::fill
