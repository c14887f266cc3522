#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace saturate {

/// A file that is only ever replaced by a complete one. Its members throw UsageError.
class OutputFile {
 public:
  /// Finds out now whether the file can be written, and changes nothing.
  explicit OutputFile(std::string name);

  void replace_with(std::string_view text) const;

 private:
  std::string name_;
  std::filesystem::path target_;  // with links followed, so that they survive
  bool in_place_ = false;         // a device or a pipe, which has no contents to lose
};

}  // namespace saturate
