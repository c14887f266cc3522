#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "common/record/row.hpp"

// The one place where names are taken apart: other projects' files, our earlier ones and lists of
// benchmarks have nothing else.

namespace saturate {

/// `ours` tells that saturate has named it. A name of another form than ours is in the family
/// "benchmarks", and its parts such as "n:8" are axes.
[[nodiscard]] std::shared_ptr<const Row> import_row(std::string_view name, bool ours = false);

/// What Google Benchmark adds to the end of a name to tell how the row was run.
struct RunSettings {
  explicit RunSettings(std::string_view name);

  std::string identity;  // the name without the settings that leave the row's work as it is
  int threads = 1;       // that the library started
  bool manual_time = false;
  bool process_time = false;
  bool rates_by_cpu_time = true;
  bool fixed_iterations = false;
};

}  // namespace saturate
