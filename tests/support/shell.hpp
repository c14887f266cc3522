#pragma once

#include <cstddef>
#include <string>

#include "tests/support/folder.hpp"
#include "tests/support/parsed.hpp"

namespace saturate::test {

struct Outcome {
  int status;  // as a shell gives it: 128 + the number of a fatal signal
  std::string out;
  std::string err;
  std::size_t peak_memory;
};

/// Where this program is, and those that it runs.
[[nodiscard]] std::filesystem::path tests_folder();

/// Runs a shell command in `folder`, with `saturate` and `saturate_faulty` on the PATH.
[[nodiscard]] Outcome shell(const std::string& command, const Folder& folder = Folder());

}  // namespace saturate::test
