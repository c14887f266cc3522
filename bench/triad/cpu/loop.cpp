// STREAM's own loop, with a fixed chunk for each pinned thread.

#include "bench/triad/family.hpp"
#include "common/runtime/cpu/cpu.hpp"

namespace saturate::triad {
const Registration registration = variant<Cpu>(
    {.name = "loop", .role = Role::teaching}, []<class T>(Cpu& cpu, const Operands<T>& operands) {
      cpu.team().for_each_chunk(operands.a.size_bytes(), [&](int /*member*/, Range chunk) {
        plain_triad(operands.part(chunk.begin / sizeof(T), chunk.end / sizeof(T)));
      });
    });

}  // namespace saturate::triad
