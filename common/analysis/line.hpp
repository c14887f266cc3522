#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/analysis/curve.hpp"
#include "common/record/record.hpp"

namespace saturate {

/// The records of one variant that differ only in what is swept. All have a rate.
struct Line {
  std::string name;  // "reduce/cpu/avx2 of f32, 1GiB, threads:1"
  std::vector<const Record*> records;

  [[nodiscard]] const Row& row() const { return *records.front()->row; }
  /// The best rate at each number on an axis.
  [[nodiscard]] Curve rates(std::string_view axis) const;
};

/// Of the records that have the first of the `swept` axes, in the order of their first appearance.
[[nodiscard]] std::vector<Line> lines_along(std::span<const Record> records,
                                            std::initializer_list<std::string_view> swept);

/// Whether a run's default size changes along a family's own axis, as that of a batch does.
[[nodiscard]] bool size_follows(std::span<const Record> records, const std::string& axis);

/// Along a family's own axis, and along the size if that follows it.
[[nodiscard]] std::vector<Line> lines_of_sweep(std::span<const Record> records,
                                               const std::string& axis);

[[nodiscard]] inline double rate_of(const Record* record) { return *record->bytes_per_second; }

}  // namespace saturate
