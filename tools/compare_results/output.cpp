#include "tools/compare_results/output.hpp"

#include "common/base/units.hpp"

namespace saturate::compare {
namespace {

const char* word_for(ExitStatus status) {
  return status == exit_ok ? "PASS" : status == exit_failed ? "FAIL" : "INCONCLUSIVE";
}

}  // namespace

Document document_for(const Options& options) {
  Document document(options.format == Format::markdown ? Markup::markdown : Markup::text);
  if (const Metric& metric = options.metric; !metric.is_real_time()) {
    document.paragraph(fmt::format("Rows are judged by {}, where {} is better.",
                                   document.quoted(metric.name()),
                                   metric.more_is_better() ? "more" : "less"));
  }
  return document;
}

std::string figure_of(const Record& record, const Metric& metric) {
  if (metric.is_real_time() || !record.measured()) return record.speed();
  return metric.is_counter() ? fmt::format("{:.4g}", metric.figure_at(record.seconds))
                             : rounded_seconds(record.seconds);
}

const char* change_heading(const Metric& metric) {
  return metric.is_counter() ? "worse by" : "time";
}

void conclude(Document& document, const Conclusion& conclusion, const std::string& summary,
              const std::string& advice) {
  const ExitStatus status = conclusion.status();
  if (status == exit_inconclusive) {
    const std::string why =
        conclusion.doubtful == 0
            ? "Nothing could be judged"
            : "A slowdown is neither proved nor cleared in " + counted(conclusion.doubtful, "row");
    document.paragraph(fmt::format("{}. {}", why, advice));
  } else if (status == exit_ok && conclusion.most_hidden) {
    document.paragraph(fmt::format("The largest slowdown that could still hide is {}, in {}.",
                                   signed_percent(*conclusion.most_hidden),
                                   document.quoted(conclusion.hiding_row)));
  }
  document.paragraph(fmt::format("{}: {}", word_for(status), summary));
}

Json as_json(const Conclusion& conclusion, double threshold, const std::string& advice) {
  const ExitStatus status = conclusion.status();
  Json json{{"outcome", lower_case(word_for(status))},
            {"passed", status == exit_ok},
            {"threshold", threshold},
            {"hidden_slowdown", status == exit_ok ? conclusion.most_hidden : std::nullopt}};
  if (status == exit_inconclusive) json.set("advice", advice);
  return json;
}

}  // namespace saturate::compare
