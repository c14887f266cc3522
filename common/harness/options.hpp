#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "common/base/units.hpp"
#include "common/harness/launcher.hpp"
#include "common/harness/requirement.hpp"
#include "common/harness/sweep.hpp"
#include "common/machine/machine.hpp"
#include "common/record/element_type.hpp"

namespace saturate {

/// Which rows to measure. An empty list stands for the machine's default.
struct Selection {
  std::string filter;
  std::vector<std::size_t> sizes;
  std::vector<ElementType> types;
  std::vector<int> threads;
  std::vector<int> devices;
  std::size_t offset = 0;
  Sweep sweep = Sweep::none;
  std::optional<Rank> rank;
};

/// How to measure each row.
struct Timing {
  double min_seconds = 0.03;
  std::optional<std::int64_t> iterations;  // in place of min_seconds
  double warmup_seconds = 0;
  int repetitions = 5;
  bool interleave = false;
  bool counters = false;
  std::string perf_counters;
  int verbosity = 0;
};

enum class Format { console, json, csv };

/// How to write the results to one destination.
struct Style {
  Format format = Format::console;
  bool aggregates_only = false;
  std::optional<TimeUnit> time_unit;
  bool color = false;
};

struct Options {
  Selection selection;
  Timing timing;
  StatedPeaks peaks;
  std::vector<Requirement> requirements;
  Style display;
  Style file{.format = Format::json};
  std::string file_name;
  std::map<std::string, std::string> context;
  std::optional<int> turn_socket;
  bool list = false;
  bool info = false;
};

/// Reads the arguments after the program's name, and the BENCHMARK_* environment variables.
/// Gives nothing if it has answered --help or --version. Throws UsageError.
[[nodiscard]] std::optional<Options> parse_options(const std::vector<std::string>& arguments);

}  // namespace saturate
