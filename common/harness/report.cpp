#include "common/harness/report.hpp"

#include "common/base/json.hpp"
#include "common/harness/info.hpp"
#include "common/record/csv.hpp"
#include "common/record/writer.hpp"

namespace saturate {

std::string Report::begin(const Machine& machine) const {
  return style_.format == Format::console ? describe_hardware(machine) : "";
}

std::string Report::add(std::span<const Row> group) {
  return style_.format == Format::console ? table_.add(group) : "";
}

std::string Report::end(std::span<const Row> rows, Json::Value context,
                        const Conclusions& conclusions) const {
  if (style_.format == Format::console) return table_.footnotes() + conclusions.text();
  if (style_.format == Format::csv) return to_csv(make_records(rows, style_));
  Json::Value report;
  conclusions.add_to(report["context"] = std::move(context));
  report["benchmarks"] = make_records(rows, style_);
  return json_text(report);
}

}  // namespace saturate
