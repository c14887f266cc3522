#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <vector>

#include "common/base/interrupt.hpp"
#include "common/runtime/cpu/team.hpp"

// Plain loops for writing data and checking results. cuda/each_index.cuh has the same for a GPU.
namespace saturate {

/// The first index below `count` that passes the test. It tests all of them if none does.
template <class Test>
std::optional<std::size_t> find_index(Team& team, std::size_t count, const Test& test) {
  std::vector<std::size_t> firsts(team.cpus().size(), count);
  team.for_each_chunk(count, [&firsts, &test](int member, Range chunk) {
    constexpr std::size_t between_looks = 1 << 16;
    const Test own = test;  // which the compiler can keep in registers
    for (std::size_t begin = chunk.begin; begin < chunk.end && !interrupted();
         begin += between_looks) {
      for (std::size_t index = begin; index < std::min(begin + between_looks, chunk.end); ++index) {
        if (!own(index)) continue;
        firsts[static_cast<std::size_t>(member)] = index;
        return;
      }
    }
  });
  throw_if_interrupted();
  const std::size_t first = *std::min_element(firsts.begin(), firsts.end());
  return first < count ? std::optional(first) : std::nullopt;
}

template <class Visit>
void for_each_index(Team& team, std::size_t count, const Visit& visit) {
  find_index(team, count, [visit](std::size_t index) { return visit(index), false; });
}

}  // namespace saturate
