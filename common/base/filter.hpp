#pragma once

#include <regex.h>

#include <string>
#include <string_view>
#include <vector>

namespace saturate {

/// --benchmark_filter as Google Benchmark reads it: a POSIX extended regular expression, turned
/// round by a leading '-'. Empty text and "all" match everything.
class Filter {
 public:
  /// Throws UsageError.
  explicit Filter(const std::string& text);
  Filter(const Filter&) = delete;
  Filter& operator=(const Filter&) = delete;
  ~Filter() { regfree(&regex_); }

  [[nodiscard]] bool matches(const std::string& name) const;

 private:
  bool negated_;
  regex_t regex_{};  // std::regex backtracks, and takes for ever on a pattern such as "(.*)*x"
};

/// The text of a filter that matches these names, of which there must be some, and no others.
[[nodiscard]] std::string filter_for(const std::vector<std::string_view>& names);

}  // namespace saturate
