#pragma once

#include <string>
#include <string_view>

namespace saturate {

/// What Google Benchmark adds to the end of a name to tell how the row was run.
struct RunSettings {
  explicit RunSettings(std::string_view name);

  std::string identity;  // the name without the settings that leave the row's work as it is
  int threads = 1;       // that the library started
  bool manual_time = false;
  bool rates_by_cpu_time = true;
  bool fixed_iterations = false;
};

}  // namespace saturate
