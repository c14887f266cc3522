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

bool size_follows(std::span<const Record> records, const std::string& axis) {
  const auto has_one_size_each = [&](const Line& line) {
    return line.rates(axis).size() == line.records.size();
  };
  const auto has_several_sizes = [](const Line& line) { return line.rates("size").size() > 1; };
  const std::vector<Line> lines = lines_along(records, {axis, "size"});
  return std::ranges::all_of(lines, has_one_size_each) &&
         std::ranges::any_of(lines, has_several_sizes);
}

std::vector<Line> lines_of_sweep(std::span<const Record> records, const std::string& axis) {
  return size_follows(records, axis) ? lines_along(records, {axis, "size"})
                                     : lines_along(records, {axis});
}

}  // namespace saturate
