#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/record/hardware.hpp"
#include "common/record/record.hpp"

namespace saturate {

/// Raised when a field of the result file goes or changes its meaning.
inline constexpr int format_version = 1;

/// A line about a part of the machine, such as "Host peak".
struct Fact {
  std::string part;
  std::string text;
};

/// How one row fared against one --require.
struct Judgement {
  std::string requirement;
  std::string row;
  std::string measured;
  bool met;
};

/// One thing that a check-up looked at: a figure, or a fault in the machine's set-up.
struct Check {
  std::string part;      // "Host", "GPU 0" or "Link 0"
  std::string name;      // "read"
  std::string row;       // that gave the figure, if there is one
  std::string measured;  // "4657.0 GB/s, 97%"
  std::string expected;  // "85 to 100%"; empty if it is not judged
  std::string source;    // of that, or why there is none
  std::string failure;   // the likely cause and the next step; empty if it has not failed

  [[nodiscard]] bool failed() const { return !failure.empty(); }
};

inline constexpr std::array<std::pair<const char*, std::string Check::*>, 7> check_fields{
    {{"part", &Check::part},
     {"name", &Check::name},
     {"row", &Check::row},
     {"measured", &Check::measured},
     {"expected", &Check::expected},
     {"source", &Check::source},
     {"failure", &Check::failure}}};

/// What a result file holds. Text that it does not give is empty.
struct Run {
  std::string path;
  std::string date;
  std::string host_name;
  std::optional<std::size_t> rank;
  std::string commit;
  Hardware hardware;
  std::vector<Fact> machine;
  std::string sweep;                  // an axis, "numa", "odd" or "checkup"
  std::vector<std::string> findings;  // as they were saved
  std::vector<Judgement> judgements;
  std::vector<Check> checks;
  std::vector<Record> records;  // in the file's order
};

}  // namespace saturate
