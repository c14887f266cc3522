#pragma once

#include <cstddef>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace saturate::report {

/// A benchmark's name in parts. One that is not of saturate's form is all variant.
struct RowName {
  explicit RowName(std::string_view name);

  /// The variant and its parameters, less the size and those named, such as "threads".
  [[nodiscard]] std::string label(std::initializer_list<std::string_view> without = {}) const;

  std::string family;  // "reduce/cpu"
  std::string variant;
  std::optional<std::size_t> size;
  std::vector<std::string> parameters;  // "f32", "threads:16"
};

}  // namespace saturate::report
