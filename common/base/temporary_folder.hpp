#pragma once

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <string>

#include "common/base/error.hpp"

namespace saturate {

/// A new folder that goes, with all in it, when this does.
class TemporaryFolder {
 public:
  explicit TemporaryFolder(const std::string& prefix = "saturate-") {
    std::error_code error;
    std::string pattern = std::filesystem::temp_directory_path(error) / (prefix + "XXXXXX");
    if (error || mkdtemp(pattern.data()) == nullptr) {
      throw UsageError("cannot make a temporary folder, check TMPDIR: {}",
                       error ? error.message() : std::strerror(errno));
    }
    path_ = std::filesystem::absolute(pattern);
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace saturate
