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

/// What a result file holds. Text that it does not give is empty.
struct Run {
  std::string path;
  std::string date;
  std::string host_name;
  std::optional<std::size_t> rank;
  std::string commit;
  Hardware hardware;
  std::vector<Fact> machine;
  std::string sweep;                  // an axis, "numa" or "odd"
  std::vector<std::string> findings;  // as they were saved
  std::vector<Judgement> judgements;
  std::vector<Record> records;  // in the file's order
};

}  // namespace saturate
