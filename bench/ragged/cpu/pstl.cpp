// The C++17 parallel algorithms, which libstdc++ runs on oneTBB.

#include "bench/ragged/family.hpp"
#include "bench/sums/cpu/library_rows.hpp"

namespace saturate::ragged {
namespace {

template <class T>
using ParallelStl = sums::LibraryRows<T, Ragged>;

const Registration registration =
    variant<Cpu, ParallelStl>({.name = "pstl", .role = Role::library, .sums_f32_in_double = true});

}  // namespace
}  // namespace saturate::ragged
