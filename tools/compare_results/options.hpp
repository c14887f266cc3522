#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/base/process.hpp"
#include "common/render/document.hpp"

namespace saturate::compare {

enum class Mode { compare, history, fleet };
enum class Format { text, markdown, json };

[[nodiscard]] inline Document document_in(Format format) {
  return Document(format == Format::markdown ? Markup::markdown : Markup::text);
}

// Repetitions within one run understate the noise between runs, so files get more room.
inline constexpr double unpaired_threshold = 0.05;
inline constexpr double paired_threshold = 0.02;

/// How to get an executable from a revision.
struct Recipe {
  std::string command =
      "cmake --preset default -DSATURATE_TESTS=OFF && cmake --build build --target saturate";
  std::string executable = "build/bin/saturate";
  std::string cache;  // a folder; empty for the user's own
};

struct Options {
  Mode mode = Mode::compare;
  std::vector<std::string> operands;
  std::string filter;
  std::optional<double> threshold;  // a share of the old time
  Format format = Format::text;
  bool strict = false;
  bool allow_different_hardware = false;

  Recipe recipe;
  std::optional<Seconds> budget;
  Seconds timeout{600};
  std::vector<std::string> passed_on;  // to both executables

  std::string since;
};

/// Reads the arguments after the program's name. Gives nothing if it has answered --help or
/// --version. Throws UsageError.
[[nodiscard]] std::optional<Options> parse_options(std::vector<std::string> arguments);

}  // namespace saturate::compare
