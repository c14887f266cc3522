#pragma once

#include <filesystem>
#include <fstream>
#include <set>
#include <sstream>
#include <string>
#include <string_view>

#include "common/base/temporary_folder.hpp"

namespace saturate::test {

/// A temporary folder that goes with the test.
class Folder : public TemporaryFolder {
 public:
  Folder() : TemporaryFolder("saturate test é ") {}

  void write(const std::filesystem::path& name, std::string_view text) const {
    std::filesystem::create_directories((path() / name).parent_path());
    std::ofstream(path() / name) << text;
  }

  void write_script(const std::filesystem::path& name, std::string_view text) const {
    write(name, "#!/usr/bin/env bash\n" + std::string(text));
    std::filesystem::permissions(path() / name, std::filesystem::perms::owner_all);
  }

  [[nodiscard]] std::string read(const std::filesystem::path& name) const {
    std::ostringstream text;
    text << std::ifstream(path() / name).rdbuf();
    return text.str();
  }

  [[nodiscard]] std::set<std::string> names() const {
    std::set<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(path())) {
      names.insert(entry.path().filename());
    }
    return names;
  }
};

}  // namespace saturate::test
