#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "common/render/table.hpp"

namespace saturate {

enum class Markup { text, markdown, html };

/// Lines and tables, for a terminal, as GitHub's Markdown or as the body of a page.
class Document {
 public:
  explicit Document(Markup markup) : markup_(markup) {}

  /// Users' text, made safe for the other members.
  [[nodiscard]] std::string quoted(std::string_view foreign) const;

  void heading(std::string_view text, std::size_t level = 3);
  void paragraph(std::string_view text);
  void list(const std::vector<std::string>& items);

  /// Leaves out the columns that are empty, and all of it if it has no rows.
  void table(Table table);

  /// Whole lines that are in the markup already.
  void block(std::string_view lines);

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  Markup markup_;
  std::string text_;
};

/// For an element's content or a quoted attribute, in HTML or SVG.
[[nodiscard]] std::string xml_text(std::string_view foreign);

}  // namespace saturate
