#include "common/analysis/line.hpp"

#include <algorithm>
#include <map>

namespace saturate {

Curve Line::rates(std::string_view axis) const {
  Curve curve;
  for (const Record* record : records) {
    double& rate = curve[static_cast<double>(record->axes().number(axis).value_or(0))];
    rate = std::max(rate, rate_of(record));
  }
  return curve;
}

std::vector<Line> lines_along(std::span<const Record> records,
                              std::initializer_list<std::string_view> swept) {
  std::vector<Line> lines;
  std::map<std::string, std::size_t> positions;
  for (const Record& record : records) {
    if (!record.bytes_per_second || !record.axes().has(*swept.begin())) continue;
    const Axes axes = record.axes().without(swept);
    std::string name = record.row->title();
    if (axes.has("type")) name.append(" of ").append(axes.type());
    if (const std::string rest = describe(axes.without({"type"})); !rest.empty())
      name += ", " + rest;
    const auto [position, is_new] = positions.try_emplace(name, lines.size());
    (is_new ? lines.emplace_back(Line{name}) : lines[position->second]).records.push_back(&record);
  }
  return lines;
}

}  // namespace saturate
