#include "common/analysis/verdicts/verdict.hpp"

#include <algorithm>
#include <unordered_map>

#include "common/base/error.hpp"
#include "common/base/filter.hpp"

namespace saturate::compare {
namespace {

/// Moves each old result to the row that lacks one and has its identity.
template <class Identity>
void pair_off(std::vector<Match>& rows, std::vector<Record>& before,
              Identity (*identity)(const Record&)) {
  std::unordered_map<Identity, Match*> waiting;
  for (Match& row : rows) {
    if (!row.before) waiting.emplace(identity(*row.after), &row);
  }
  std::vector<Record> left;
  for (Record& record : before) {
    if (const auto found = waiting.extract(identity(record))) {
      found.mapped()->before = std::move(record);
    } else {
      left.push_back(std::move(record));
    }
  }
  before = std::move(left);
}

}  // namespace

void match_rows(Comparison& comparison, std::vector<Record> before, std::vector<Record> after,
                const std::string& filter) {
  const Filter wanted(filter);
  std::vector<Match>& rows = comparison.rows;
  rows.reserve(after.size());
  for (Record& record : after) {
    if (wanted.matches(record.name())) rows.push_back({.after = std::move(record)});
  }
  pair_off<std::size_t>(rows, before, [](const Record& record) { return record.key; });
  // A key has the whole name only on a side where two rows would share the shorter one.
  pair_off<std::string>(rows, before, [](const Record& record) { return record.label(); });
  for (Record& record : before) {
    if (wanted.matches(record.name())) rows.push_back({.before = std::move(record)});
  }
  if (std::ranges::any_of(rows, [](const Match& row) { return row.before && row.after; })) return;
  std::string detail = filter.empty() ? "" : fmt::format(" that matches '{}'", filter);
  if (!rows.empty() && rows.front().after && rows.back().before) {
    detail += fmt::format(": one has names such as '{}', the other such as '{}'",
                          rows.back().name(), rows.front().name());
  }
  throw UsageError("'{}' and '{}' have no row in common{}", comparison.old_name,
                   comparison.new_name, detail);
}

}  // namespace saturate::compare
