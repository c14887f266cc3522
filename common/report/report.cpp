#include "common/report/report.hpp"

#include "common/report/formats.hpp"
#include "common/report/info.hpp"
#include "common/report/records.hpp"

namespace saturate {

std::string Report::begin(const Machine& machine) const {
  return style_.format == Format::console ? describe_hardware(machine) : "";
}

std::string Report::add(std::span<const Row> group) {
  if (style_.format == Format::console) return table_.add(group);
  rows_.insert(rows_.end(), group.begin(), group.end());
  return "";
}

std::string Report::end(const Json::Value& context) const {
  if (style_.format == Format::console) return table_.footnotes();
  Json::Value records = make_records(rows_, style_);
  return style_.format == Format::json ? to_json(context, std::move(records)) : to_csv(records);
}

}  // namespace saturate
