#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "common/base/process.hpp"
#include "common/base/temporary_folder.hpp"
#include "common/record/json_file.hpp"
#include "common/record/metric.hpp"
#include "common/record/record.hpp"

namespace saturate::compare {

/// A Google Benchmark executable, and what it gets every time.
struct Invocation {
  std::string name;  // as the user knows it
  Command command;
  Seconds timeout;
  Metric metric;
  std::shared_ptr<TemporaryFolder> folder = std::make_shared<TemporaryFolder>();

  [[nodiscard]] Command with(const std::vector<std::string>& more) const;

  struct Output {
    Ending ending;
    std::unique_ptr<JsonFile> json;  // null if it failed or has no such row
  };

  /// Runs the rows with these names. Throws UsageError if what it writes cannot be read.
  [[nodiscard]] Output run(const std::vector<std::string_view>& names) const;

  /// Its rows, without figures. `ours` tells that it is a build of saturate. Throws UsageError if
  /// it cannot list them.
  [[nodiscard]] std::vector<Record> list_rows(bool ours) const;
};

}  // namespace saturate::compare
