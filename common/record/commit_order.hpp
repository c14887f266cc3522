#pragma once

#include <string>
#include <vector>

#include "common/record/run.hpp"

namespace saturate {

/// Puts the oldest first: by the ancestry of their commits if the repository around the current
/// folder has them all, else by their dates if all have one, else as they are.
void sort_by_commit(std::vector<Run>& runs);

[[nodiscard]] bool is_hash(std::string_view text);

/// Its commit, shortened, or else its file's name.
[[nodiscard]] std::string version_of(const Run& run);

}  // namespace saturate
