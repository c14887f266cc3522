// The C library's memcpy on pinned threads. Each makes one call, because the library picks its
// method by the length.

#include <cstring>

#include "bench/memcpy/family.hpp"
#include "common/runtime/cpu/cpu.hpp"

namespace saturate::copy {
namespace {

void libc_copy(Cpu& cpu, Target to, Source from) {
  cpu.team().for_each_chunk(from.size(), [&](int /*member*/, Range chunk) {
    std::memcpy(chunk.of(to).data(), chunk.of(from).data(), chunk.of(from).size());
  });
}

const Registration registration = variant<Cpu>({.name = "libc", .role = Role::library}, libc_copy);

}  // namespace
}  // namespace saturate::copy
