// The C++17 parallel algorithms, which libstdc++ runs on oneTBB.

#include "bench/rows/family.hpp"
#include "bench/sums/cpu/library_rows.hpp"

namespace saturate::rows {
namespace {

template <class T>
using ParallelStl = sums::LibraryRows<T, Matrix>;

const Registration registration =
    variant<Cpu, ParallelStl>({.name = "pstl", .role = Role::library, .sums_f32_in_double = true});

}  // namespace
}  // namespace saturate::rows
