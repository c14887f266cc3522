#pragma once

#include <json/value.h>

#include <exception>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "common/base/output_file.hpp"
#include "common/harness/report.hpp"

namespace saturate {

/// Where the rows go: to stdout as they come, and to the file at the end.
class Outputs {
 public:
  /// Throws UsageError if the file cannot be written.
  Outputs(const Options& options, const Machine& machine);

  void begin();
  void add(std::span<const Row> group);

  /// A run without rows leaves the file as it was. If one destination has failed, this throws
  /// UsageError once the other has its results.
  void end(const Json::Value& context, const Conclusions& conclusions);

  [[nodiscard]] std::span<const Row> rows() const { return rows_; }

 private:
  void show(const std::string& text);

  const Machine& machine_;
  Report shown_;
  Report saved_;
  std::string saved_text_;
  std::optional<OutputFile> file_;
  std::exception_ptr stdout_failure_;
  std::vector<Row> rows_;
};

}  // namespace saturate
