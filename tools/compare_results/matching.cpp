#include "tools/compare_results/matching.hpp"

#include <algorithm>
#include <unordered_map>

#include "common/error.hpp"
#include "common/filter.hpp"

namespace saturate::compare {

void match_rows(Comparison& comparison, std::vector<Result> before, std::vector<Result> after,
                const std::string& filter) {
  const Filter wanted(filter);
  std::vector<Row>& rows = comparison.rows;
  std::unordered_map<std::string, std::size_t> positions;
  for (Result& result : after) {
    if (!wanted.matches(result.name) || !positions.emplace(result.key, rows.size()).second)
      continue;
    rows.push_back({.after = std::move(result)});
  }
  for (Result& result : before) {
    if (const auto found = positions.find(result.key); found != positions.end()) {
      rows[found->second].before = std::move(result);
    } else if (wanted.matches(result.name)) {
      rows.push_back({.before = std::move(result)});
    }
  }
  if (std::ranges::any_of(rows, [](const Row& row) { return row.before && row.after; })) return;
  std::string detail = filter.empty() ? "" : fmt::format(" that matches '{}'", filter);
  if (!rows.empty() && rows.front().after && rows.back().before) {
    detail += fmt::format(": one has names such as '{}', the other such as '{}'",
                          rows.back().name(), rows.front().name());
  }
  throw UsageError("'{}' and '{}' have no row in common{}", comparison.old_name,
                   comparison.new_name, detail);
}

}  // namespace saturate::compare
