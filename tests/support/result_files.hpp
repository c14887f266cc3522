#pragma once

#include <fmt/ranges.h>

#include <map>
#include <string>
#include <vector>

#include "tests/support/expect.hpp"
#include "tests/support/shell.hpp"

namespace saturate::test {

/// A record for each time, in nanoseconds. `more` has further members, each after a comma.
[[nodiscard]] inline std::string repetitions(const std::string& name,
                                             const std::vector<double>& times,
                                             const std::string& more = "") {
  std::vector<std::string> records;
  records.reserve(times.size());
  for (const double time : times) {
    records.push_back(fmt::format(R"({{"name": "{}", "run_type": "iteration", "real_time": {}{}}})",
                                  name, time, more));
  }
  return fmt::to_string(fmt::join(records, ",\n"));
}

/// Five repetitions within 0.2% of a time.
[[nodiscard]] inline std::string steady(const std::string& name, double time,
                                        const std::string& more = "") {
  return repetitions(name, {time * 0.998, time * 0.999, time, time * 1.001, time * 1.002}, more);
}

[[nodiscard]] inline std::string failing(const std::string& name) {
  return repetitions(name, {0}, R"(, "error_occurred": true, "error_message": "it broke")");
}

[[nodiscard]] inline std::string result_file(const std::vector<std::string>& records,
                                             const std::string& context = "") {
  return fmt::format("{{\"context\": {{{}}},\n\"benchmarks\": [\n{}\n]}}\n", context,
                     fmt::join(records, ",\n"));
}

using Verdicts = std::map<std::string, std::string>;

/// From the JSON of a comparison.
[[nodiscard]] inline Verdicts verdicts_of(const Outcome& outcome) {
  EXPECT_THAT(outcome.out, Not(IsEmpty())) << outcome.err;
  Verdicts verdicts;
  for (const auto& [name, row] : records_of(outcome.out)) verdicts[name] = row["verdict"].text();
  return verdicts;
}

/// Expects exit status 2, no result and one line that names the cause.
inline void expect_refusal(const std::string& command, const std::string& cause,
                           const Folder& folder) {
  const Outcome outcome = shell(command, folder);
  EXPECT_EQ(outcome.status, 2) << command;
  EXPECT_EQ(outcome.out, "") << command;
  EXPECT_THAT(lines_of(outcome.err), ElementsAre(HasSubstr(cause))) << command;
}

}  // namespace saturate::test
