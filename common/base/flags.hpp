#pragma once

#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "common/base/error.hpp"
#include "common/base/text.hpp"

namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace saturate {

/// A program's command line. Our own functions read the values, and the flag is named when they
/// throw UsageError. A --benchmark_* flag also reads its BENCHMARK_* variable.
class Flags {
 public:
  using Read = std::function<void(const std::string&)>;

  Flags(const std::string& program, const std::string& purpose, const std::string& footer);
  ~Flags();

  /// The heading in --help for the flags that follow.
  void section(const char* heading) { heading_ = heading; }

  /// The last value counts.
  void value(const std::string& name, const char* form, const char* help, const Read& read);
  /// Every value counts. A name without dashes takes the arguments that belong to no flag.
  void repeated(const std::string& name, const char* form, const char* help, const Read& read);
  /// The same, and commas part values too.
  void list(const std::string& name, const char* form, const char* help, const Read& read);
  void toggle(const std::string& name, const char* help, bool& value);

  /// Reads the arguments after the program's name. False if it has answered --help or --version.
  [[nodiscard]] bool parse(const std::vector<std::string>& arguments);

 private:
  CLI::Option* finish(CLI::Option* option);

  std::unique_ptr<CLI::App> app_;
  std::string heading_ = "Options";
};

/// Those between its commas, and at least one. Throws UsageError.
[[nodiscard]] std::vector<std::string_view> values_in(const std::string& list);

template <class Number>
[[nodiscard]] Number parse_number(std::string_view text, Number least, Number most) {
  const auto number = to_number<Number>(text);
  if (number && *number >= least && *number <= most) return *number;
  throw UsageError("'{}' is not a {}number from {} to {}", text,
                   std::is_integral_v<Number> ? "whole " : "", least, most);
}

/// The index in `names` of `text`, which may be in any letter case.
[[nodiscard]] inline std::size_t choose(std::string_view text,
                                        const std::vector<std::string_view>& names) {
  const std::string name = lower_case(trimmed(text));
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (names[index] == name) return index;
  }
  throw UsageError("'{}' is not one of {}", text, fmt::join(names, ", "));
}

}  // namespace saturate
