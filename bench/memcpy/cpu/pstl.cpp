// The C++17 parallel algorithms, which libstdc++ runs on oneTBB.

#include <algorithm>
#include <execution>

#include "bench/memcpy/family.hpp"
#include "common/runtime/cpu/cpu.hpp"

namespace saturate::copy {
namespace {

void parallel_copy(Cpu& cpu, Target to, Source from) {
  // `par` hands each piece to memmove; `par_unseq` would use a plain SSE2 loop.
  cpu.arena().run(
      [&] { std::copy(std::execution::par, from.data(), from.data() + from.size(), to.data()); });
}

const Registration registration =
    variant<Cpu>({.name = "pstl", .role = Role::library}, parallel_copy);

}  // namespace
}  // namespace saturate::copy
