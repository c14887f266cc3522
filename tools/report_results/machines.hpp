#pragma once

#include <set>
#include <string>
#include <vector>

#include "common/analysis/collection.hpp"

namespace saturate::report {

/// Fewer versions than this are no history.
inline constexpr std::size_t least_versions = 3;

/// The variant and its axes, less the size and one other: "avx2 f32 threads:16".
[[nodiscard]] std::string short_label(const Record& record, std::string_view without = "");

/// The rows of one family at one size in one run: those that may stand side by side.
struct LikeRows {
  const Run* run;
  std::size_t size;  // 0 if they have none
  std::vector<const Record*> records;
};

struct FamilyRows {
  std::string name;
  std::vector<Series::Point> rows;

  /// What stands for the family where sweeps are left out: each variant at its largest size.
  [[nodiscard]] std::vector<Series::Point> at_full_size() const;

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
