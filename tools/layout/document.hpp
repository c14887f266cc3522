#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace saturate {

/// A column of a table.
struct Column {
  enum class Kind {
    words,    // our own
    figure,   // set to the right
    foreign,  // from users' files, and never taken for markup
  };

  std::string heading;
  Kind kind = Kind::words;
};

struct Table {
  std::vector<Column> columns;
  std::vector<std::vector<std::string>> rows;

  void drop_empty_columns();
};

/// Lines and tables, for a terminal or as GitHub's Markdown.
class Document {
 public:
  explicit Document(bool markdown) : markdown_(markdown) {}

  /// Users' text, made safe for the other members.
  [[nodiscard]] std::string quoted(std::string_view foreign) const;

  void heading(std::string_view text);
  void paragraph(std::string_view text);
  void list(const std::vector<std::string>& items);

  /// Leaves out the columns that are empty, and all of it if it has no rows.
  void table(Table table);

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  void begin_block();
  void markdown_rows(const Table& table);
  void aligned_rows(const Table& table);

  bool markdown_;
  std::string text_;
};

}  // namespace saturate
