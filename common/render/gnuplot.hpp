#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace saturate {

/// A gnuplot script. No text enters it: stand-ins do, and give way to the text in the finished SVG.
class Gnuplot {
 public:
  /// In pixels. Narrow, so that its text can still be read when it fills a phone's screen.
  static constexpr int width = 420;

  explicit Gnuplot(int height);

  template <class... Args>
  void line(fmt::format_string<Args...> format, Args&&... args) {
    (script_ += fmt::format(format, std::forward<Args>(args)...)) += '\n';
  }

  /// A string for the script that shows as `text`, cut to fit the width.
  [[nodiscard]] std::string label(std::string_view text);

  /// Throws UsageError if gnuplot is missing or fails.
  [[nodiscard]] std::string svg() const;

 private:
  std::string script_;
  std::vector<std::string> texts_;
};

}  // namespace saturate
