#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/analysis/verdicts/conclusion.hpp"
#include "common/record/run.hpp"

namespace saturate::compare {

/// Something that happened to a benchmark between two versions.
struct Incident {
  std::string name;
  /// "step" or "drift"; or a verdict on the newest commit, such as "regressed" or "missing"
  std::string_view kind;
  std::string from;
  std::string to;
  std::optional<double> time_change;
  std::shared_ptr<const Row> row;  // of a shift
};

struct MachineHistory {
  std::string hardware;
  std::size_t results = 0;  // files
  std::size_t commits = 0;
  std::string oldest;
  std::string newest;
  bool current = false;  // not if other machines have measured much since its newest result
  std::vector<Incident> shifts;
  std::vector<Incident> standing;  // of the newest commit
};

struct History {
  double threshold;
  std::vector<MachineHistory> machines;
  Conclusion conclusion;
};

/// Of runs in commit order. Throws UsageError.
[[nodiscard]] History analyse_history(std::vector<Run> runs, const Criteria& criteria);

}  // namespace saturate::compare
