#pragma once

#include <array>
#include <string_view>

namespace saturate {

enum class Sweep { none, size, threads, numa, odd, intensity };

struct SweepKind {
  Sweep sweep;
  std::string_view name;
  std::string_view filter;  // without the user's: few enough rows for about a minute
  double min_seconds;
};

inline constexpr std::array<SweepKind, 5> sweep_kinds{{
    {Sweep::size, "size",
     "^reduce/(cpu/(avx2|avx512|neon)|gpu/(custom|resident))/|^memcpy/(h2d|d2h)/", 0.02},
    {Sweep::threads, "threads", "^(reduce|memcpy|fill)/cpu/(avx2|neon)/", 0.05},
    {Sweep::numa, "numa", "^reduce/cpu/(avx2|neon)/", 0.05},
    {Sweep::odd, "odd",
     "^reduce/(cpu/(avx2|neon)|gpu/(cub|custom))/|^memcpy/(cpu/(libc|avx2|neon)|gpu/.*)/", 0.02},
    {Sweep::intensity, "intensity", "", 0.05},
}};

[[nodiscard]] constexpr std::string_view name_of(const SweepKind& kind) { return kind.name; }

}  // namespace saturate
