#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "common/analysis/collection.hpp"
#include "tools/report_results/row_name.hpp"

namespace saturate::report {

/// Fewer versions than this are no history.
inline constexpr std::size_t least_versions = 3;

struct NamedRecord {
  RowName name;
  const Record* result;
  const Run* run;
};

/// The rows of one family at one size in one run: those that may stand side by side.
struct LikeRows {
  const Run* run;
  std::optional<std::size_t> size;
  std::vector<NamedRecord> rows;
};

struct FamilyRows {
  std::string name;
  std::vector<NamedRecord> rows;

  /// What stands for the family where sweeps are left out: each variant at its largest size.
  [[nodiscard]] std::vector<NamedRecord> at_full_size() const;

  /// Each of those among its like. The set with the most variants comes first.
  [[nodiscard]] std::vector<LikeRows> like_sets() const;
};

/// All that the files say about one machine. It points into its own runs, so it is not copied.
struct MachineResults {
  explicit MachineResults(std::vector<Run> own_runs);
  MachineResults(MachineResults&&) = default;

  std::vector<Run> runs;  // the oldest first
  std::string name;
  std::vector<Series> series;
  std::vector<FamilyRows> families;  // with the newest result of each row

  /// Those that still have the newest result of some row, the oldest first.
  [[nodiscard]] std::set<const Run*> current_runs() const;

  /// The name of a run's file, if the machine has several; else empty.
  [[nodiscard]] std::string file_of(const Run& run) const;
};

/// By hardware, and by host too unless they are a history, whose CI runners change their names.
[[nodiscard]] std::vector<MachineResults> machines_of(std::vector<Run> runs);

}  // namespace saturate::report
