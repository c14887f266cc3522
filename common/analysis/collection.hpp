#pragma once

#include <string>
#include <vector>

#include "common/record/metric.hpp"
#include "common/record/run.hpp"

namespace saturate {

/// Reads files, and the *.json files at any depth in folders. Throws UsageError.
[[nodiscard]] std::vector<Run> read_collection(const std::vector<std::string>& paths,
                                               const Metric& metric = {});

/// The runs of each kind of hardware, in the order given.
[[nodiscard]] std::vector<std::vector<Run>> by_hardware(std::vector<Run> runs);

/// Several files as one run, which has the context of the last. Of a row that more than one has, it
/// takes the last if that failed, else the median, and a disturbed one only if all are.
[[nodiscard]] Run merged(std::vector<Run> files);

/// One benchmark across runs.
struct Series {
  struct Point {
    const Run* run;
    const Record* record;
  };

  std::vector<Point> points;

  [[nodiscard]] const Record& last() const { return *points.back().record; }
};

/// Those whose name passes `filter`, in the order of their first appearance.
[[nodiscard]] std::vector<Series> series_of(const std::vector<Run>& runs,
                                            const std::string& filter = {});

}  // namespace saturate
