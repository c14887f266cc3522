#pragma once

#include <string>
#include <vector>

#include "tools/report_results/row_name.hpp"
#include "tools/results/collection.hpp"

namespace saturate::report {

/// Fewer versions than this are no history.
inline constexpr std::size_t least_versions = 3;

struct NamedResult {
  RowName name;
  const Result* result;
};

struct FamilyRows {
  std::string name;
  std::vector<NamedResult> rows;

  /// What stands for the family where sweeps are left out: each variant at its largest size.
  [[nodiscard]] std::vector<NamedResult> at_full_size() const;
};

/// All that the files say about one machine. It points into its own runs, so it is not copied.
struct MachineResults {
  explicit MachineResults(std::vector<Run> own_runs);
  MachineResults(MachineResults&&) = default;

  std::vector<Run> runs;  // the oldest first
  std::string name;
  std::vector<Series> series;
  std::vector<FamilyRows> families;  // with the newest result of each row
};

/// By hardware, and by host too unless they are a history, whose CI runners change their names.
[[nodiscard]] std::vector<MachineResults> machines_of(std::vector<Run> runs);

}  // namespace saturate::report
