#pragma once

#include <cstddef>
#include <vector>

#include "common/record/run.hpp"

namespace saturate::compare {

/// What one kind of hardware has measured.
struct Commits {
  std::vector<Run> runs;  // one for each commit, the oldest first
  std::size_t files = 0;
  std::size_t commits_since = 0;  // its newest, which other hardware has measured
};

/// Of files in commit order. Those that name no commit, or a dirty one, count as one commit for as
/// long as they follow each other and have no row in common.
[[nodiscard]] std::vector<Commits> commits_by_hardware(std::vector<Run> files);

}  // namespace saturate::compare
