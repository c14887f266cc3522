#pragma once

#include <optional>
#include <string>

#include "common/base/json.hpp"
#include "common/base/units.hpp"
#include "common/record/run.hpp"

namespace saturate {

enum class Format { console, json, csv };

/// How to write a run to one destination.
struct Style {
  Format format = Format::console;
  bool aggregates_only = false;
  std::optional<TimeUnit> time_unit;
  bool color = false;
};

/// As Google Benchmark lays it out: an entry for each sample, or a single one for an error.
[[nodiscard]] std::string as_json(const Run& run, Json context, const Style& style);

/// The same entries, with Google Benchmark's columns and then ours.
[[nodiscard]] std::string as_csv(const Run& run, const Style& style);

}  // namespace saturate
