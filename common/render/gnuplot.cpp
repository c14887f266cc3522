#include "common/render/gnuplot.hpp"

#include <algorithm>

#include "common/base/output_file.hpp"
#include "common/base/process.hpp"
#include "common/base/temporary_folder.hpp"
#include "common/base/text.hpp"
#include "common/render/document.hpp"

namespace saturate {
namespace {

constexpr std::size_t longest_label = 64;

/// Without its middle, since names differ most at their ends.
std::string shortened(std::string_view text) {
  if (text.size() <= longest_label) return std::string(text);
  const auto whole_character = [&](std::size_t at) {
    while (at > 0 && (text[at] & 0xC0) == 0x80) --at;
    return at;
  };
  return fmt::format("{}…{}", text.substr(0, whole_character(longest_label / 2 - 1)),
                     text.substr(whole_character(text.size() - longest_label / 2 + 2)));
}

}  // namespace

Gnuplot::Gnuplot(int height) {
  line("set terminal svg size {},{} dynamic noenhanced font 'sans-serif,12' background 'white'",
       width, height);
}

std::string Gnuplot::label(std::string_view text) {
  texts_.push_back(shortened(text));
  // As long as the text, for gnuplot to make room by.
  return fmt::format("'~{:n<{}}~'", texts_.size() - 1,
                     std::max<std::size_t>(texts_.back().size(), 3) - 2);
}

std::string Gnuplot::svg() const {
  const TemporaryFolder folder;
  OutputFile(folder.path() / "chart").replace_with(script_);
  const Ending ending =
      execute({.words = {"gnuplot", "--default-settings", "chart"}, .folder = folder.path()});
  const std::size_t start = ending.out.find("<svg");
  if (!ending.succeeded() || start == std::string::npos) {
    throw UsageError("the charts need gnuplot 5.2 or later, which {}", ending.explained());
  }
  std::string svg;
  bool stand_in = false;
  for (const std::string_view part : split(std::string_view(ending.out).substr(start), '~')) {
    svg += stand_in ? xml_text(texts_.at(std::stoul(std::string(part)))) : std::string(part);
    stand_in = !stand_in;
  }
  // A browser would show these as tips.
  for (std::size_t at = 0; (at = svg.find("<title>", at)) != std::string::npos;) {
    constexpr std::string_view end = "</title>";
    svg.erase(at, svg.find(end, at) + end.size() - at);
  }
  return svg;
}

}  // namespace saturate
