#include "common/analysis/line.hpp"

#include <algorithm>

#include "common/base/lists.hpp"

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
  const auto name_of = [&](const Record* record) {
    const Axes axes = record->axes().without(swept);
    const std::string rest = describe(axes.without({"type"}));
    return record->row->title() + (axes.has("type") ? " of " : "") + std::string(axes.type()) +
           (rest.empty() ? "" : ", ") + rest;
  };
  std::vector<const Record*> usable;
  for (const Record& record : records) {
    if (record.bytes_per_second && record.axes().has(*swept.begin())) usable.push_back(&record);
  }
  return mapped(grouped(usable, name_of), [&](auto& like) { return Line{name_of(like[0]), like}; });
}

}  // namespace saturate
