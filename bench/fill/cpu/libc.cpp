// The C library's memset on pinned threads. Each makes one call, because the library picks its
// method by the length.

#include <cstring>

#include "bench/fill/family.hpp"
#include "common/runtime/cpu/cpu.hpp"

namespace saturate::fill {
namespace {

void libc_fill(Cpu& cpu, Target to, std::byte value) {
  cpu.team().for_each_chunk(to.size(), [&](int /*member*/, Range chunk) {
    std::memset(chunk.of(to).data(), std::to_integer<int>(value), chunk.of(to).size());
  });
}

const Registration registration = variant<Cpu>({.name = "libc", .role = Role::library}, libc_fill);

}  // namespace
}  // namespace saturate::fill
