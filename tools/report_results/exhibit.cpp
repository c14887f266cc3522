#include "tools/report_results/exhibit.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "common/analysis/findings/findings.hpp"
#include "common/base/lists.hpp"
#include "common/render/figures.hpp"
#include "tools/report_results/words.hpp"

namespace saturate::report {
namespace {

Question question_of(const Run& run, const Records& records) {
  using enum Question;
  static const std::map<std::string, Question> by_family{
      {"argmax", shapes},    {"rows", shapes},    {"columns", shapes},  {"ragged", shapes},
      {"batch", shapes},     {"pitched", shapes}, {"stride", patterns}, {"gather", patterns},
      {"scatter", patterns}, {"mix", patterns},   {"loaded", patterns}, {"contention", link},
      {"offload", link},     {"intensity", link}};
  if (std::ranges::contains(records, Role::outside, [](auto* record) { return record->row->role; }))
    return yours;
  const Row& row = *records.front()->row;
  if (by_family.contains(row.family)) return by_family.at(row.family);
  if (run.sweep == "odd" || run.sweep == "offset") return shapes;
  return row.bound == Bound::link || row.bound == Bound::peer_link ? link : memory;
}

Table table_of(const Records& records) {
  using enum Column::Kind;
  Table table{{{"Row", foreign},
               {"Speed", figure},
               {"Of the peak", figure},
               {"Of attainable", figure},
               {"Noise", figure},
               {"Note", foreign}}};
  for (const Record* record : records) {
    const std::optional<double> noise = record->noise();
    table.rows.push_back({short_name(record->label()), record->speed(), saturation_of(*record),
                          attained_by(*record), noise ? fmt::format("{:.1f}%", 100 * *noise) : "",
                          record->error.value_or(record->notes())});
  }
  return table;
}

}  // namespace

void take_out(Records& left, const Records& taken) {
  const std::set<const Record*> gone(std::from_range, taken);
  std::erase_if(left, [&](auto* record) { return gone.contains(record); });
}

Axes shared_axes(const Records& records) {
  Axes shared;
  for (const auto& axis : records.front()->axes()) {
    const auto agrees = [&](auto* other) {
      return other->axes().text(axis.first) == axis.second.text;
    };
    if (std::ranges::all_of(records, agrees)) shared.set(axis.first, axis.second);
  }
  return shared;
}

Exhibit exhibit_of(const Run& run, const Records& records, std::string finding) {
  const std::string setting = replaced(describe(shared_axes(records)), "threads:", "threads ");
  std::string caption =
      fmt::format("From {}{}{}.", file_of(run), setting.empty() ? "" : ": ", setting);
  if (const auto count = std::ranges::count_if(records, &Record::disturbed); count > 0)
    caption += fmt::format(" Other work disturbed {}.", counted(count, "row"));
  Run part;
  part.sweep = run.sweep;
  part.records = mapped(records, [](auto* own) { return *own; });
  return {.question = question_of(run, records),
          .finding = std::move(finding),
          .caption = caption,
          .details = findings_of(part),
          .table = table_of(records)};
}

}  // namespace saturate::report
