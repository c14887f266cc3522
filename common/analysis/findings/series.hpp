#pragma once

#include <span>
#include <string>
#include <vector>

#include "common/analysis/curve.hpp"
#include "common/harness/row.hpp"

namespace saturate {

/// The measured rows that differ only in what is swept.
struct RowSeries {
  std::string name;
  std::vector<const Row*> rows;

  [[nodiscard]] const Row& first() const { return *rows.front(); }

  /// The best rate at each position that `axis` gives a row's Config.
  [[nodiscard]] Curve rates(double (*axis)(const Config&)) const;
};

/// `forget` clears the swept parameters that would otherwise tell series apart. Offsets never do,
/// and sizes only if `by_size`.
[[nodiscard]] std::vector<RowSeries> row_series(
    std::span<const Row> rows, bool by_size = false, void (*forget)(Config&) = [](Config&) {});

[[nodiscard]] inline double rate_of(const Row& row) { return row.typical().bytes_per_second; }

}  // namespace saturate
