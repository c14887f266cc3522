#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>

#include "common/base/error.hpp"

namespace saturate::compare {

inline constexpr const char* no_usable_time = "it has no usable time";

// Repetitions within one run understate the noise between runs, so files get more room.
inline constexpr double unpaired_threshold = 0.05;
inline constexpr double paired_threshold = 0.02;

/// What to judge, and how hard.
struct Criteria {
  std::string filter;
  std::optional<double> threshold;  // a share of the old time
  bool strict = false;
  bool allow_different_hardware = false;
  std::string since;
};

/// What a comparison, a history or a fleet comes to. Each of its rows is added to it once.
struct Conclusion {
  std::size_t worse = 0;
  std::size_t doubtful = 0;  // look slower and are neither proved nor cleared, or cannot be judged
  bool any_judged = false;
  std::optional<double> most_hidden;
  std::string hiding_row;

  /// The row was looked at, and could hide a slowdown of up to this share of its time.
  void add_cleared(const std::string& name, double hidden, double threshold) {
    // A row that could be twice as slow as is allowed, unnoticed, has not been judged.
    any_judged |= hidden < threshold + 1;
    if (most_hidden >= hidden) return;
    most_hidden = std::max(hidden, 0.0);
    hiding_row = name;
  }

  [[nodiscard]] ExitStatus status() const {
    if (worse > 0) return exit_failed;
    return doubtful > 0 || !any_judged ? exit_inconclusive : exit_ok;
  }
};

}  // namespace saturate::compare
