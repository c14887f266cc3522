#pragma once

#include <string>
#include <vector>

namespace saturate {

struct Column {
  enum class Kind {
    words,    // our own
    figure,   // set to the right
    foreign,  // from users' files, and never taken for markup
  };

  std::string heading;
  Kind kind = Kind::words;
  std::size_t least_width = 0;  // in text
};

/// It is laid out with its cells as they are: Document quotes those that need it.
struct Table {
  std::vector<Column> columns;
  std::vector<std::vector<std::string>> rows;

  void drop_empty_columns();

  /// `gap` is the space between columns. A row of one cell is a line that belongs to no column.
  [[nodiscard]] std::string as_text(bool with_headings = true, std::size_t gap = 2) const;
  [[nodiscard]] std::string as_markdown() const;
  [[nodiscard]] std::string as_html() const;
};

}  // namespace saturate
