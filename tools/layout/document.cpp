#include "tools/layout/document.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "common/text.hpp"

namespace saturate {
namespace {

// One very long name should not pad every other line.
constexpr std::size_t widest_column = 100;

std::size_t characters_in(std::string_view utf8) {
  return static_cast<std::size_t>(
      std::ranges::count_if(utf8, [](char c) { return (c & 0xC0) != 0x80; }));
}

}  // namespace

void Table::drop_empty_columns() {
  for (auto column = std::ssize(columns); column-- > 0;) {
    if (!std::ranges::all_of(rows, [&](auto& row) { return row.begin()[column].empty(); }))
      continue;
    columns.erase(columns.begin() + column);
    for (auto& row : rows) row.erase(row.begin() + column);
  }
}

std::string Document::quoted(std::string_view foreign) const {
  std::string text = printable(foreign);
  if (!markdown_ || text.empty()) return text;
  // A code span, whose fence is longer than any run of backticks in it.
  std::size_t longest = 0;
  for (std::size_t run = 0; const char c : text) {
    run = c == '`' ? run + 1 : 0;
    longest = std::max(longest, run);
  }
  return fmt::format("{0}{1}{2}{1}{0}", std::string(longest + 1, '`'), longest > 0 ? " " : "",
                     text);
}

void Document::heading(std::string_view text) {
  paragraph(fmt::format("{}{}", markdown_ ? "### " : "", text));
}

void Document::paragraph(std::string_view text) {
  begin_block();
  text_.append(text) += '\n';
}

void Document::list(const std::vector<std::string>& items) {
  if (!items.empty()) paragraph(fmt::format("- {}", fmt::join(items, "\n- ")));
}

void Document::table(Table table) {
  if (table.rows.empty()) return;
  table.drop_empty_columns();
  std::vector<std::string> headings;
  for (std::size_t column = 0; column < table.columns.size(); ++column) {
    headings.push_back(table.columns[column].heading);
    if (table.columns[column].kind != Column::Kind::foreign) continue;
    for (auto& row : table.rows) row[column] = quoted(row[column]);
  }
  table.rows.insert(table.rows.begin(), headings);
  begin_block();
  markdown_ ? markdown_rows(table) : aligned_rows(table);
}

void Document::begin_block() {
  if (!text_.empty()) text_ += '\n';
}

void Document::markdown_rows(const Table& table) {
  for (const auto& row : table.rows) {
    for (const std::string& cell : row) text_ += "| " + replaced(cell, '|', "\\|") + ' ';
    text_ += "|\n";
    if (&row != &table.rows.front()) continue;
    for (const Column& column : table.columns) {
      text_ += column.kind == Column::Kind::figure ? "|--:" : "|---";
    }
    text_ += "|\n";
  }
}

void Document::aligned_rows(const Table& table) {
  std::vector<std::size_t> widths(table.columns.size());
  for (const auto& row : table.rows) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      widths[column] = std::clamp(characters_in(row[column]), widths[column], widest_column);
    }
  }
  for (const auto& row : table.rows) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::string& cell = row[column];
      const std::string padding(widths[column] - std::min(widths[column], characters_in(cell)),
                                ' ');
      const bool right = table.columns[column].kind == Column::Kind::figure;
      text_.append(right ? padding : cell).append(right ? cell : padding).append("  ");
    }
    text_.erase(text_.find_last_not_of(' ') + 1);
    text_ += '\n';
  }
}

}  // namespace saturate
